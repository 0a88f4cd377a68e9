//! `cavein mod`.

use std::io::{self, Write};
use std::path::Path;

use cavein_host::mods::{self, Setting, Template};
use cavein_host::store::Home;
use cavein_host::{Effort, Pack, Problem, Sources, quote, unknown};

use super::progress::with_bar;
use super::{Failure, diagnostic, installed, load_without_errors, texts};
use crate::cli::ModCommand;

/// `language` is the one on the command line, never the one in the settings.
pub(super) fn run(sources: Sources, home: &Home, command: ModCommand, language: Option<&str>) -> Result<(), Failure> {
    let text = match command {
        ModCommand::New { folder, game, extends } => {
            let what = create(&sources, &folder, game, extends.as_deref())?;
            format!(
                "Made {}. Play it, and save a change while it runs:\n  cavein play {what} --mod {}",
                folder.display(),
                for_a_shell(&folder)
            )
        }
        ModCommand::List { json } => installed::list(&sources, home, json)?,
        ModCommand::Pack { folder, out } => {
            refuse_if_faulty(&sources, &folder)?;
            format!("Packed {}", mods::pack(&folder, out.as_deref()).map_err(Failure::Problems)?.display())
        }
        ModCommand::Install { path } => installed::install(&sources, home, &path)?,
        ModCommand::Uninstall { id } => installed::uninstall(&sources, home, &id)?,
        ModCommand::Enable { id } => installed::enable(&sources, home, &id)?,
        ModCommand::Disable { id } => installed::disable(&sources, home, &id)?,
        ModCommand::Copy { file: Some(file), folder: Some(folder) } => {
            format!("Copied to {}", mods::copy_out(&sources.base, &file, &folder)?.display())
        }
        ModCommand::Copy { .. } => mods::base_files(&sources.base).join("\n"),
        ModCommand::Show { file, changed, json } => {
            let mut settings = mods::settings(&*load_without_errors(&Sources { language: None, ..sources })?);
            settings.retain(|setting| {
                file.as_ref().is_none_or(|part| setting.file.contains(part)) && !(changed && setting.set_by == "base")
            });
            if json { serde_json::to_string(&settings).map_err(io::Error::from)? } else { shown(&settings) }
        }
        ModCommand::Translate { id, folder, own } => texts::translate(&sources, &id, folder.as_deref(), own)?,
        ModCommand::ExportText { folder, out, all } => texts::export(&sources, &folder, &out, language, all)?,
        ModCommand::ImportText { folder, file } => texts::import(&sources, &folder, &file, language)?,
        ModCommand::Editor { folder } => mods::write_editor_support(&folder, &sources.base)
            .map(|()| format!("Editor support is up to date in {}", folder.display()))?,
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Returns the arguments with which `play` opens what was made.
fn create(sources: &Sources, folder: &Path, is_a_game: bool, extends: Option<&str>) -> Result<String, Failure> {
    let Some(parent) = extends else {
        // The usual template changes games that an exported program does not have.
        if sources.base.edition().is_some() && !is_a_game {
            mods::create(folder, Template::Empty, &sources.base)?;
            return Ok(Pack::load(sources).0.games.keys().next().cloned().unwrap_or_default());
        }
        let id = mods::create(folder, if is_a_game { Template::Game } else { Template::Mod }, &sources.base)?;
        return Ok(if is_a_game { id } else { format!("entrapment --board {id}") });
    };
    let (pack, mut problems) = Pack::load(sources);
    problems.retain(Problem::is_error);
    let Some(parent) = pack.games.get(parent) else {
        return Err(Failure::Usage(unknown("game", parent, pack.games.keys())).or_faults(problems));
    };
    let mut arguments = mods::create_campaign(folder, parent, &pack, &sources.base)?;
    for named in &sources.named {
        arguments += &format!(" --mod {}", for_a_shell(named));
    }
    Ok(arguments)
}

fn for_a_shell(path: &Path) -> String {
    let text = path.display().to_string();
    if text.contains(|c: char| !c.is_alphanumeric() && !"/\\:._-".contains(c)) {
        format!("'{}'", text.replace('\'', "'\\''"))
    } else {
        text
    }
}

/// Warnings are passed on, and stop nothing.
pub(super) fn refuse_if_faulty(sources: &Sources, path: &Path) -> Result<(), Failure> {
    let problems = with_bar("checks", |progress| mods::check_alone(sources, &[path.into()], Effort::Quick, progress));
    if problems.iter().any(Problem::is_error) {
        return Err(Failure::Problems(problems));
    }
    Ok(diagnostic::print(&problems)?)
}

fn shown(settings: &[Setting]) -> String {
    if settings.is_empty() {
        return "No value matches. What a mod removes is not listed.".into();
    }
    let file = |settings: &[Setting]| {
        let line = |setting: &Setting| match &setting.key {
            Some(key) => format!(
                "\n  {} = {}  # {}, line {}",
                quote(key),
                setting.value,
                setting.set_by,
                setting.line.unwrap_or(1)
            ),
            None => format!("  # {}", setting.set_by),
        };
        quote(&settings[0].file) + &settings.iter().map(line).collect::<String>()
    };
    settings.chunk_by(|a, b| a.file == b.file).map(file).collect::<Vec<_>>().join("\n")
}
