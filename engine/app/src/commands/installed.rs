//! The `cavein mod` commands that concern the player's installed mods. Each returns what it has to say.

use std::io::{self, Write};
use std::path::Path;

use cavein_host::mods::{self, ModInfo, ModState, NotInstalled};
use cavein_host::store::Home;
use cavein_host::{Installed, Pack, Problem, Sources, unknown};

use super::progress::with_bar;
use super::{Failure, diagnostic};

/// Two mods that replace the same file can clash on hundreds of keys.
const CLASHES_SHOWN: usize = 10;
const CAUSES_LISTED: usize = 3;

pub(super) fn list(sources: &Sources, home: &Home, json: bool) -> Result<String, Failure> {
    let (pack, problems) = Pack::load(sources);
    diagnostic::print(&problems)?;
    Ok(match pack.mods() {
        found if json => serde_json::to_string(found).map_err(io::Error::from)?,
        [] => format!("No mods are installed in {}", home.mods().display()),
        found => found.iter().map(listed).collect::<Vec<_>>().join("\n"),
    })
}

fn listed(info: &ModInfo) -> String {
    let switch = if info.enabled { "on" } else { "off" };
    let mut text = format!("{switch:3} {} {}  {}  ({})", info.id, info.version, info.name, info.folder.display());
    match info.state {
        ModState::On | ModState::Off => return text,
        ModState::PartlyLoaded => text += "  partly loaded:",
        ModState::NotLoaded => text += "  not loaded:",
    }
    for problem in info.problems.iter().take(CAUSES_LISTED) {
        text += &format!("\n      {}", problem.within_its_mod());
    }
    if info.problems.len() > CAUSES_LISTED {
        text += &format!("\n      and {} more", info.problems.len() - CAUSES_LISTED);
    }
    text
}

pub(super) fn install(sources: &Sources, home: &Home, path: &Path) -> Result<String, Failure> {
    let installation = match with_bar("checks", |progress| mods::check_and_install(sources, path, home, progress)) {
        Ok(installation) => installation,
        Err(NotInstalled::Faulty(problems)) => return Err(Failure::Problems(problems)),
        Err(NotInstalled::Cancelled) => return Err(Failure::Trouble("nothing was installed".into())),
    };
    let info = &installation.info;
    diagnostic::print(&installation.warnings)?;
    store_switch(&installed(sources), home, &info.id, true)?;
    tell_clashes(&info.id, &installation.clashes)?;
    let mut text = format!("Installed {} {} in {}", info.id, info.version, info.folder.display());
    if let Some(newer) = installation.newer_copy() {
        text += &format!("\nThis is older than version {}, which was installed", newer.info.version);
    }
    for copy in &installation.replaced {
        text += &format!("\nThe copy that it replaces is kept in {}", copy.kept_in.display());
    }
    Ok(text)
}

pub(super) fn uninstall(sources: &Sources, home: &Home, id: &str) -> Result<String, Failure> {
    let pack = installed(sources);
    require_installed(&pack, id)?;
    let mut lines = Vec::new();
    for copy in mods::uninstall(id, home)? {
        lines.push(format!("Uninstalled {id} {}. Its files are kept in {}", copy.info.version, copy.kept_in.display()));
    }
    for info in pack.mods().iter().filter(|info| info.depends_on(id)) {
        writeln!(io::stderr(), "warning: `{}` needs `{id}`, and will not load without it", info.id)?;
    }
    Ok(lines.join("\n"))
}

pub(super) fn enable(sources: &Sources, home: &Home, id: &str) -> Result<String, Failure> {
    let pack = installed(sources);
    require_installed(&pack, id)?;
    store_switch(&pack, home, id, true)?;
    tell_clashes(id, &with_bar("checks", |_| mods::clashes(sources, id)))?;
    Ok(format!("{id} is on"))
}

pub(super) fn disable(sources: &Sources, home: &Home, id: &str) -> Result<String, Failure> {
    let pack = installed(sources);
    require_installed(&pack, id)?;
    store_switch(&pack, home, id, false)?;
    for info in pack.mods().iter().filter(|info| info.depends_on(id)) {
        if !matches!(&sources.installed, Installed::AllBut(off) if off.contains(&info.id)) {
            writeln!(io::stderr(), "warning: `{}` needs `{id}`, which is switched off", info.id)?;
        }
    }
    Ok(format!("{id} is off"))
}

/// The base game alone, knowing of every installed mod.
fn installed(sources: &Sources) -> std::sync::Arc<Pack> {
    Pack::load(&Sources { installed: Installed::AsNeeded, named: Vec::new(), ..sources.clone() }).0
}

fn require_installed(pack: &Pack, id: &str) -> Result<(), Failure> {
    if pack.mods().iter().any(|info| info.id == id) {
        return Ok(());
    }
    // The id that was meant may be in a mod.toml that cannot be read.
    let unread: Vec<Problem> = pack.mods().iter().filter_map(ModInfo::manifest_problem).cloned().collect();
    diagnostic::print(&unread)?;
    Err(Failure::Usage(unknown("installed mod", id, pack.mods().iter().map(|info| &info.id))))
}

fn store_switch(pack: &Pack, home: &Home, id: &str, on: bool) -> Result<(), Failure> {
    let mut file = home.settings();
    let mut notices = Vec::new();
    let switched = id.to_owned();
    file.change(&mut notices, move |settings| settings.switch_mod(&switched, on));
    let notices: String = notices.iter().map(|notice| pack.strings.say(notice) + "\n").collect();
    if file.peek().unwrap_or_default().disabled_mods.contains(id) == on {
        return Err(Failure::Trouble(notices.trim_end().into()));
    }
    Ok(io::stderr().write_all(notices.as_bytes())?)
}

fn tell_clashes(id: &str, clashes: &[Problem]) -> io::Result<()> {
    diagnostic::print(&clashes[..clashes.len().min(CLASHES_SHOWN)])?;
    if clashes.len() > CLASHES_SHOWN {
        writeln!(io::stderr(), "and {} more, which `cavein mod list` shows", clashes.len() - CLASHES_SHOWN)?;
    }
    if clashes.iter().any(Problem::is_error) {
        writeln!(
            io::stderr(),
            "warning: with `{id}` on, not everything can be loaded; `cavein mod disable {id}` switches it off"
        )?;
    }
    Ok(())
}
