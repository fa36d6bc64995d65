//! Writes the TypeScript types of the library's reports, and of the page's calls, into the folder that is named.

#[expect(dead_code, reason = "only their declarations are wanted here")]
#[path = "../src/page/types.rs"]
mod page;

use std::path::PathBuf;
use std::{env, fs, io};

use ts_rs::TS;

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or_else(|| io::Error::other("name a folder"))?);
    fs::write(folder.join("reports.d.ts"), fliptile::tasks::typescript())?;

    let config = &ts_rs::Config::new();
    let declarations = [
        page::Catalog::decl(config),
        page::Entry::decl(config),
        page::ReadRequest::decl(config),
        page::Reading::decl(config),
        page::Writing::decl(config),
        page::Layout::decl(config),
        page::Kind::decl(config),
        page::Row::decl(config),
        page::ShotRequest::decl(config),
        page::Sighting::decl(config),
    ];
    let imports = "import type { Edge, Level } from \"../reports.js\";\n";
    let exports = declarations.map(|declaration| format!("export {declaration}\n"));
    fs::write(folder.join("page/types.d.ts"), imports.to_owned() + &exports.concat())
}
