//! Cargo sees edits to the embedded files by itself, but not files that are added or removed.

fn main() {
    for folder in ["content", "scripts", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
