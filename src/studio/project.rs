//! A project as a zip, which links and saved pages hold too. Unpacked, it is a plain folder.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use encoding_rs::IBM866;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use zip::result::ZipResult;
use zip::{ZipArchive, ZipWriter};

use super::drafts::file_name;
use super::gallery::{MOST_SPECS, user_names};
use super::messages::{FileBytes, Reply};
use super::saving::failed;
use super::session::Exchange;
use crate::spec::{Files, SheetFormat, is_spec, limits};
use crate::text::{Mistake, mistake, text};

const MANIFEST: &str = "oddsmith.json";
/// The newest version of a project's format.
const FORMAT: u64 = 1;
/// Those that are left out count too.
const MOST_ENTRIES: usize = 20_000;
const LONGEST_TITLE: usize = 60;

/// A zip that was made by hand has none.
#[derive(Default, Serialize, Deserialize)]
struct ProjectManifest {
    format: u64,
    #[serde(default)]
    title: String,
    /// The spec to show first.
    #[serde(default)]
    open: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Unpacked {
    title: String,
    /// Where the files went: empty, or a new folder's name and a slash.
    folder: String,
    open: Option<String>,
    /// Files that are neither specs nor spreadsheets.
    left_out: Vec<String>,
}

pub fn zipped(files: impl Iterator<Item = io::Result<(String, Vec<u8>)>>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let (name, bytes) = file?;
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

impl Exchange<'_> {
    /// With the request's unsaved texts.
    pub fn pack(&self, title: &str, is_whole: bool) -> Result<Reply, Mistake> {
        let drafted = self.drafted(&self.request.texts);
        let open = Some(self.request.name.clone()).filter(|name| !name.is_empty());
        let (listed, is_all) =
            if is_whole { user_names(&drafted, usize::MAX) } else { (Vec::new(), true) };
        let listed = listed.into_iter().filter(|name| !name.starts_with("reports/"));
        let with_includes = |name: String| match is_spec(name.as_ref()) {
            true => drafted.spec(&name).files.iter().map(file_name).chain([name]).collect(),
            false => vec![name],
        };
        let names: BTreeSet<_> =
            open.iter().cloned().chain(listed).flat_map(with_includes).collect();
        if !is_all || names.len() > MOST_SPECS {
            return Err(too_large());
        }
        if let Some(name) = names.iter().duplicates_by(|name| name.to_lowercase()).next() {
            return Err(alike(name));
        }
        let (mut room, mut files) = (limits::PROJECT_BYTES, BTreeMap::new());
        for name in names {
            let bytes = match drafted.read(name.as_ref(), room + 1) {
                // The spec says so itself, here and wherever it is opened.
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                read => read.map_err(|error| failed(&name, &error))?,
            };
            room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
            files.insert(checked_name(&name)?, bytes);
        }
        let manifest = ProjectManifest { format: FORMAT, title: plain_title(title), open };
        let manifest = (MANIFEST.to_owned(), serde_json::to_vec(&manifest).expect("plain data"));
        let names = files.keys().cloned().collect();
        let zip = zipped([manifest].into_iter().chain(files).map(Ok));
        let bytes = FileBytes(zip.map_err(|error| failed(title, &error))?);
        Ok(Reply::Packed { files: names, bytes })
    }
}

/// Into the folder if that is empty, and else into a new one within it, so that nothing is replaced.
pub fn unpack(zip: &[u8], zip_name: &str, files: &dyn Files) -> Result<Unpacked, Mistake> {
    let ZipContents { manifest, wanted, left_out } = read(zip)?;
    let stem = Path::new(zip_name).file_stem().unwrap_or_default().to_string_lossy();
    let title = plain_title(if manifest.title.is_empty() { &stem } else { &manifest.title });
    let taken: Vec<_> = files.list("".as_ref()).map(|entry| entry.name.to_lowercase()).collect();
    let mut folders =
        (1..).map(|nth| if nth == 1 { title.clone() } else { format!("{title}-{nth}") });
    let free = folders.find(|name| !taken.contains(&name.to_lowercase())).expect("one is free");
    let folder = if taken.is_empty() { String::new() } else { free + "/" };

    let mut made = BTreeSet::new();
    for (name, bytes) in &wanted {
        let name = format!("{folder}{name}");
        let mut parents = name.match_indices('/').map(|(end, _)| &name[..end]);
        let make = |parent: &str| match made.insert(parent.to_owned()) {
            true => files.make_folder(parent.as_ref()),
            false => Ok(()),
        };
        let written =
            parents.try_for_each(make).and_then(|()| files.write(name.as_ref(), bytes, true));
        written.map_err(|error| failed(&name, &error))?;
    }
    let specs = || wanted.keys().filter(|name| is_spec(name.as_ref()));
    let named = specs().find(|&name| Some(name) == manifest.open.as_ref());
    let open = named.or(specs().exactly_one().ok()).map(|name| format!("{folder}{name}"));
    Ok(Unpacked { title, folder, open, left_out })
}

#[derive(Default)]
struct ZipContents {
    manifest: ProjectManifest,
    wanted: BTreeMap<String, Vec<u8>>,
    left_out: Vec<String>,
}

/// It believes none of the sizes that the zip claims.
fn read(zip: &[u8]) -> Result<ZipContents, Mistake> {
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|_| damaged())?;
    if zip.len() > limits::PROJECT_BYTES || archive.len() > MOST_ENTRIES {
        return Err(too_large());
    }
    let names = names(&mut archive).map_err(|_| damaged())?;
    let (mut contents, mut room) = (ZipContents::default(), limits::PROJECT_BYTES);
    let mut bytes_of = |index: usize| {
        let (mut bytes, file) = (Vec::new(), archive.by_index(index).map_err(|_| damaged())?);
        file.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
        room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        Ok::<_, Mistake>(bytes)
    };
    // It comes first, since a newer format may have any other files.
    if let Some(&(index, _)) = names.iter().find(|(_, name)| name == MANIFEST) {
        contents.manifest = manifest(&bytes_of(index)?)?;
    }
    let mut folded = BTreeSet::new();
    for (index, name) in names.into_iter().filter(|(_, name)| name != MANIFEST) {
        // In one of ours, a report's file or a hidden one is there because a spec includes it.
        let is_by_hand = contents.manifest.format == 0;
        if is_by_hand && is_hidden(&name) {
            continue;
        }
        let is_ours = is_spec(name.as_ref()) || SheetFormat::of(name.as_ref()).is_some();
        if !is_ours || is_by_hand && name.starts_with("reports/") {
            contents.left_out.push(name);
        } else if contents.wanted.len() == MOST_SPECS {
            return Err(too_large());
        } else if folded.insert(name.to_lowercase()) {
            contents.wanted.insert(checked_name(&name)?, bytes_of(index)?);
        } else {
            return Err(alike(&name));
        }
    }
    if contents.wanted.is_empty() {
        let hint =
            text!("a project's zip holds .toml files, with the spreadsheets that they include");
        return Err(mistake!(File, "the zip has no spec or spreadsheet").help(hint));
    }
    Ok(contents)
}

/// Each file's index and name, without a folder that holds them all.
fn names(archive: &mut ZipArchive<Cursor<&[u8]>>) -> ZipResult<Vec<(usize, String)>> {
    let mut listed = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        let name = in_russian_dos(file.name_raw()).unwrap_or(file.name()?);
        listed.push(name.replace('\\', "/"));
    }
    let names = listed.iter().map(|name| name.trim_start_matches("./")).enumerate();
    let is_file = |name: &str| !name.ends_with('/') && !name.starts_with("__MACOSX/");
    let names: Vec<_> = names.filter(|(_, name)| is_file(name)).collect();
    let tops = names.iter().map(|(_, name)| name.find('/').map_or("", |end| &name[..=end]));
    let top =
        tops.dedup().exactly_one().ok().filter(|top| checked_name(&top.replace('/', "")).is_ok());
    let start = top.map_or(0, str::len);
    Ok(names.into_iter().map(|(index, name)| (index, name[start..].to_owned())).collect())
}

/// Windows writes names in the code page of DOS, and doesn't say which. A name is too short for
/// statistics, but Russian letters make words of their own, and accented ones don't.
fn in_russian_dos(name: &[u8]) -> Option<Cow<'_, str>> {
    let words = name.split(|letter| letter.is_ascii() && !letter.is_ascii_alphabetic());
    let mut foreign = words.filter(|word| !word.is_ascii());
    let is_russian = foreign.any(|word| !word.iter().any(u8::is_ascii));
    (is_russian && str::from_utf8(name).is_err()).then(|| IBM866.decode(name).0)
}

fn is_hidden(name: &str) -> bool {
    name.split('/').any(|step| step.starts_with('.') && step != "..")
}

fn manifest(bytes: &[u8]) -> Result<ProjectManifest, Mistake> {
    let value: serde_json::Value = serde_json::from_slice(bytes).map_err(|_| damaged())?;
    match value["format"].as_u64() {
        Some(format) if format > FORMAT => Err(mistake!(
            File,
            "the project is in format {format}, which is from a newer oddsmith",
            "open it with a newer version",
            format
        )),
        _ => serde_json::from_value(value).map_err(|_| damaged()),
    }
}

/// Some system can't have it in a file's name, or would show the name as another.
fn is_unsafe(letter: char) -> bool {
    let turns_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || turns_text || r#"<>:"/\|?*"#.contains(letter)
}

/// A new file must be one that is listed, and that a zip can take to any system.
pub fn check_new_name(name: &str, files: &dyn Files) -> Result<(), Mistake> {
    let (folder, own) = name.rsplit_once('/').unwrap_or(("", name));
    if files.list(folder.as_ref()).any(|other| other.name.to_lowercase() == own.to_lowercase()) {
        return Err(alike(name));
    }
    if is_hidden(name) || name.starts_with("reports/") {
        let hint = text!("begin it with neither a dot nor `reports/`");
        return Err(
            mistake!(File, "`{name}` can't be the name of a file in a project", name).help(hint)
        );
    }
    checked_name(name).map(drop)
}

fn checked_name(name: &str) -> Result<String, Mistake> {
    let is_wrong = |step: &str| ["", ".", ".."].contains(&step) || step.contains(is_unsafe);
    if name.split('/').any(is_wrong) {
        return Err(mistake!(
            File,
            "`{name}` can't be the name of a file in a project",
            "keep the file within the project's folder, with none of < > : | ? * or quotes in its name",
            name
        ));
    }
    Ok(name.to_owned())
}

/// One that can name a folder.
fn plain_title(title: &str) -> String {
    let safe: String = title.replace(is_unsafe, " ").chars().take(LONGEST_TITLE).collect();
    Some(safe.trim_matches([' ', '.'])).filter(|it| !it.is_empty()).unwrap_or("project").to_owned()
}

fn alike(name: &str) -> Mistake {
    mistake!(
        File,
        "`{name}` differs from another file's name only in its capitals",
        "give one of them another name, since Windows and macOS take them for one",
        name
    )
}

fn damaged() -> Mistake {
    mistake!(
        File,
        "the project is damaged, cut short or locked with a password",
        "ask for it again; a messenger may cut a long link, and a saved page is safe from that"
    )
}

fn too_large() -> Mistake {
    mistake!(
        Limit,
        "a project can have at most {files} files, of {most} MB in all",
        "take one spec alone, with what it includes",
        files = MOST_SPECS,
        most = limits::PROJECT_BYTES >> 20
    )
}
