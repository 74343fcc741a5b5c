//! A report folder's record of which files are oddsmith's, and which spec they are about.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};
use std::{fs, io};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::native::real;

pub const FILE: &str = ".oddsmith.json";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub title: String,
    pub spec: Identity,
    /// The fingerprint of the folder's run.json.
    pub run: String,
    /// The files that each command wrote.
    pub files: BTreeMap<String, BTreeSet<String>>,
}

/// Fingerprints, so that a published report shows nothing of its author's disk.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    /// Of the way from the reports to the spec, which outlasts edits and a moved checkout.
    place: String,
    /// Of the spec's text, which outlasts a move of the spec alone.
    text: String,
}

impl Identity {
    pub fn of(source: &Path, out: &Path) -> Self {
        // A pipe has been read already, and reading it again could wait for ever.
        let text = source.is_file().then(|| fs::read(source).ok()).flatten();
        Self {
            place: fingerprint(way(&real(out), &real(source)).as_bytes()),
            text: text.map(|text| fingerprint(&text)).unwrap_or_default(),
        }
    }
}

impl Manifest {
    /// Without a readable manifest, every file in the folder counts as the user's.
    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        fs::write(folder.join(FILE), serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn is_about(&self, source: &Identity) -> bool {
        let same_text = !source.text.is_empty() && source.text == self.spec.text;
        source.place == self.spec.place || same_text || self.is_repeated_by(source)
    }

    /// Whether `source` is this report's own run.json.
    pub fn is_repeated_by(&self, source: &Identity) -> bool {
        !source.text.is_empty() && source.text == self.run
    }
}

/// FNV-1a: unlike the standard library's hashers, it is the same in every release.
pub fn fingerprint(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let without_returns = bytes.iter().filter(|&&byte| byte != b'\r');
    format!("{:016x}", without_returns.fold(0xcbf2_9ce4_8422_2325, mix))
}

/// The relative path between two absolute ones, written alike on every system.
fn way(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let steps = up.chain(to.components().skip(shared));
    steps.map(|step| step.as_os_str().to_string_lossy()).join("/")
}
