//! The system speaks its own language, so its usual errors are told by their kind.

use std::io::{self, ErrorKind};

use super::{Argument, Text, text};

/// Our own words inside an [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.english())]
pub struct WordedIoError(pub Text);

impl Argument for io::Error {
    fn to_text(&self) -> Text {
        if let Some(WordedIoError(words)) = self.get_ref().and_then(|inner| inner.downcast_ref()) {
            return words.clone();
        }
        let gist = match self.kind() {
            ErrorKind::NotFound => text!("there is no such file or folder"),
            ErrorKind::PermissionDenied => text!("access is denied"),
            ErrorKind::AlreadyExists => text!("that name is taken"),
            ErrorKind::IsADirectory => text!("it is a folder"),
            ErrorKind::NotADirectory => text!("a file is in the folder's place"),
            ErrorKind::DirectoryNotEmpty => text!("the folder is not empty"),
            ErrorKind::ReadOnlyFilesystem => text!("the disk is read-only"),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => text!("the disk is full"),
            ErrorKind::FileTooLarge => text!("the file is too large"),
            ErrorKind::InvalidFilename => text!("the file's name is not allowed"),
            ErrorKind::ResourceBusy => text!("the file is in use"),
            _ => text!("the system says: `{error}`", error = self.to_string()),
        };
        Text::glossed(self, gist)
    }
}
