//! Watches the embedded folders, and gives the Windows program its icon.

fn main() {
    // Cargo sees edits to the embedded files by itself, but not files that are added or removed.
    for path in ["content", "scripts", "assets", "packaging/cavein.ico"] {
        println!("cargo::rerun-if-changed={path}");
    }
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        if let Err(error) = resources.set_icon("packaging/cavein.ico").set("FileDescription", "Cave-In").compile() {
            println!("cargo::warning=the program will have no icon: {error}");
        }
    }
}
