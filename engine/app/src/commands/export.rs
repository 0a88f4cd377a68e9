//! `cavein export`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cavein_host::{Sources, mods};

use super::Failure;
use super::mods::refuse_if_faulty;

pub(super) fn run(
    sources: &Sources,
    folder: &Path,
    runtime: Option<PathBuf>,
    out: &Path,
    beside: bool,
) -> Result<(), Failure> {
    if sources.base.edition().is_some() {
        return Err(Failure::Usage("this program is an export already; use Cave-In itself".into()));
    }
    refuse_if_faulty(sources, folder)?;
    let runtime = runtime.map_or_else(std::env::current_exe, Ok)?;
    let program = mods::export(sources, folder, &runtime, out, beside)?;
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "Exported {} as {}, with: {}", program.name, out.display(), program.games.join(", "))?;
    if let Some(beside) = program.beside {
        writeln!(stdout, "Keep {} beside it, under the same name.", beside.display())?;
    }
    if !program.has_own_icon {
        writeln!(stdout, "It has Cave-In's icon. For its own, add a square picture as assets/ui/icon.svg or .png.")?;
    }
    Ok(())
}
