//! `oddsmith studio`: the live page.

use std::io;
use std::path::Path;

use super::args::Studio;
use super::{Ending, ExitStatus, console};
use crate::native::{Disk, Server};
use crate::study::Error;
use crate::text::{Code, text};

pub fn studio(args: &Studio) -> Ending {
    let spec =
        args.place.file_name().filter(|_| args.place.is_file()).map(|name| name.to_string_lossy());
    let folder = match args.place.parent().filter(|_| spec.is_some()) {
        Some(folder) => Path::new(".").join(folder),
        None => args.place.clone(),
    };
    let disk = Disk::fenced(&folder).map_err(|error| {
        let cause = text!("can't open `{place}`: {error}", place = args.place.display(), error);
        Code::File.because(cause).help(text!("name a spec or a folder that exists"))
    })?;

    let server = Server::bind(disk, args.port).map_err(unserved)?;
    let address = server.address(spec.as_deref());
    console::print(&format!("{address}\n"))?;
    console::note(text!(
        "The studio is at that address, on this machine alone. Press Ctrl-C to stop it."
    ));
    if !args.no_open && open::that_detached(&address).is_err() {
        console::note(text!("Paste the address into a browser."));
    }
    server.serve().map_err(unserved).map(|()| ExitStatus::Done)
}

fn unserved(error: io::Error) -> Error {
    let cause = text!("the studio can't listen: {error}", error);
    Error::fault(Code::File.because(cause).help(text!("choose another --port, or leave it out")))
}
