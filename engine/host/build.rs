//! Picks the two Libertinus fonts out of `typst-assets`. Linking the crate would embed every font that it has.

use std::path::PathBuf;

fn has_name(font: &[u8], wanted: &str) -> bool {
    let names = ttf_parser::Face::parse(font, 0).into_iter().flat_map(|face| face.names());
    names
        .filter(|name| name.name_id == ttf_parser::name_id::POST_SCRIPT_NAME)
        .any(|name| name.to_string().as_deref() == Some(wanted))
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo names a folder"));
    for name in ["LibertinusSerif-Regular", "LibertinusSerif-Bold"] {
        let font = typst_assets::fonts().find(|font| has_name(font, name)).expect("typst-assets has Libertinus");
        std::fs::write(out.join(format!("{name}.otf")), font).expect("the font can be written");
    }
}
