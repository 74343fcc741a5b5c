//! What the core is given on a desktop: the disk, polars, and a server for the studio's page.

mod disk;
mod frames;
mod guard;
mod server;
mod socket;

pub use disk::{Disk, real};
pub use frames::frame;
pub use server::Server;
