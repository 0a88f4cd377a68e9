//! `cavein mod`.

use std::io::{self, Write};
use std::path::Path;

use cavein_host::mods::{self, ModInfo, Setting, Template};
use cavein_host::store::Home;
use cavein_host::{Installed, Pack, Problem, Sources, quote, unknown};

use super::{Failure, check, sound_pack};
use crate::cli::ModCommand;

pub(super) fn run(mut sources: Sources, home: &Home, command: ModCommand) -> Result<(), Failure> {
    let text = match command {
        ModCommand::New { folder, game } => {
            let id = mods::create(&folder, if game { Template::Game } else { Template::Mod }, &sources.base)?;
            let what = if game { id } else { format!("entrapment --board {id}") };
            format!(
                "Made {}. Play it, and save a change while it runs:\n  cavein play {what} --mod {}",
                folder.display(),
                for_a_shell(&folder)
            )
        }
        ModCommand::List { json } => {
            let (pack, problems) = Pack::load(&sources);
            io::stderr().write_all(problems.iter().map(check::render).collect::<String>().as_bytes())?;
            match pack.mods() {
                found if json => serde_json::to_string(found).map_err(io::Error::from)?,
                [] => format!("No mods are installed in {}", home.mods().display()),
                found => found.iter().map(listed).collect::<Vec<_>>().join("\n"),
            }
        }
        ModCommand::Pack { folder, out } => {
            refuse_if_faulty(&sources, &folder)?;
            format!("Packed {}", mods::pack(&folder, out.as_deref()).map_err(Failure::Problems)?.display())
        }
        ModCommand::Install { path } => {
            refuse_if_faulty(&sources, &path)?;
            let (info, earlier) = mods::install(&path, home).map_err(Failure::Problems)?;
            switch(&sources, home, &info.id, true)?;
            let kept = earlier
                .map(|aside| format!("\nThe copy that it replaces is kept in {}", aside.display()))
                .unwrap_or_default();
            format!("Installed {} {} in {}{kept}", info.id, info.version, info.folder.display())
        }
        ModCommand::Enable { id } => switch(&sources, home, &id, true).map(|()| format!("{id} is on"))?,
        ModCommand::Disable { id } => switch(&sources, home, &id, false).map(|()| format!("{id} is off"))?,
        ModCommand::Copy { file: Some(file), folder: Some(folder) } => {
            format!("Copied to {}", mods::copy_out(&sources.base, &file, &folder)?.display())
        }
        ModCommand::Copy { .. } => mods::base_files(&sources.base).join("\n"),
        ModCommand::Show { file, changed, json } => {
            let mut settings = mods::settings(&*sound_pack(&Sources { language: None, ..sources })?);
            settings.retain(|setting| {
                file.as_ref().is_none_or(|part| setting.file.contains(part)) && !(changed && setting.set_by == "base")
            });
            if json { serde_json::to_string(&settings).map_err(io::Error::from)? } else { shown(&settings) }
        }
        ModCommand::Translate { id, folder } => {
            sources.named.extend(folder.clone().filter(|folder| folder.exists()));
            let translation = mods::translation(&*sound_pack(&sources)?, &id);
            let detail = match folder {
                Some(folder) => format!(
                    "The rest are listed, under their English, in {}\n",
                    translation.extend_file(&folder)?.display()
                ),
                None => translation
                    .missing
                    .iter()
                    .map(|(id, english)| format!("untranslated: {} = {english:?}\n", quote(id)))
                    .collect(),
            };
            format!(
                "{detail}{id}: {} of {} texts are translated",
                translation.total - translation.missing.len(),
                translation.total
            )
        }
        ModCommand::Editor { folder } => mods::write_editor_support(&folder, &sources.base)
            .map(|()| format!("Editor support is up to date in {}", folder.display()))?,
    };
    Ok(writeln!(io::stdout(), "{text}")?)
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
fn refuse_if_faulty(sources: &Sources, path: &Path) -> Result<(), Failure> {
    let problems = check::problems_with(sources.clone(), vec![path.into()]);
    if problems.iter().any(Problem::is_error) {
        return Err(Failure::Problems(problems));
    }
    Ok(io::stderr().write_all(problems.iter().map(check::render).collect::<String>().as_bytes())?)
}

fn switch(sources: &Sources, home: &Home, id: &str, on: bool) -> Result<(), Failure> {
    let (pack, _) = Pack::load(&Sources { installed: Installed::AsNeeded, named: Vec::new(), ..sources.clone() });
    let ids: Vec<&str> = pack.mods().iter().map(|info| info.id.as_str()).collect();
    if !ids.contains(&id) {
        return Err(Failure::Usage(unknown("installed mod", id, ids)));
    }
    let (mut file, mut notices, switched) = (home.settings(), Vec::new(), id.to_owned());
    file.change(&mut notices, move |settings| settings.switch_mod(&switched, on));
    let mut notices: String = notices.iter().map(|notice| pack.strings.say(notice) + "\n").collect();
    let off = file.peek().unwrap_or_default().disabled_mods;
    if off.contains(id) == on {
        return Err(Failure::Trouble(notices.trim_end().into()));
    }
    for info in pack.mods().iter().filter(|info| !off.contains(&info.id)) {
        let lacking = info.dependencies.iter().filter(|needed| off.contains(*needed));
        notices
            .extend(lacking.map(|needed| format!("warning: `{}` needs `{needed}`, which is switched off\n", info.id)));
    }
    Ok(io::stderr().write_all(notices.as_bytes())?)
}

fn listed(info: &ModInfo) -> String {
    format!(
        "{:3} {} {}  {}  ({})",
        if info.enabled { "on" } else { "off" },
        info.id,
        info.version,
        info.name,
        info.folder.display()
    )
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
