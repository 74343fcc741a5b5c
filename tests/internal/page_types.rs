//! The page's types are those of the session.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::{Reply, Request};

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some()
            && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_has_the_types_of_the_messages() {
    let mut all = Declarations(Config::default(), BTreeMap::new());
    all.visit::<Request>();
    all.visit::<Reply>();
    let types: String = all.1.values().map(|declared| format!("\nexport {declared}\n")).collect();
    let made = format!("// Made from src/studio/messages.rs, by `npm run types`.\n{types}");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("page/messages.ts");
    if env::var_os("ODDSMITH_WRITE_TYPES").is_some() {
        fs::write(&path, &made).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == made, "run `npm run types`");
}
