//! Asking the system to report changes in the checkout's and the mods' folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::files::Scan;
use crate::files::{FOLDERS, Origin, PLAYTESTS};

/// The folders to watch, each with whether to watch beneath it.
type Folders = BTreeSet<(PathBuf, bool)>;

pub(super) struct Watch {
    /// Given the paths that changed, or none if anything may have.
    report: Arc<dyn Fn(Vec<PathBuf>) + Send + Sync>,
    current: Option<(Folders, RecommendedWatcher)>,
}

impl Watch {
    pub(super) fn new(report: impl Fn(Vec<PathBuf>) + Send + Sync + 'static) -> Self {
        Self { report: Arc::new(report), current: None }
    }

    /// A watch ends silently when its folder is deleted, even if it is made again at once.
    pub(super) fn drop_if_any_of(&mut self, changed: &[PathBuf]) {
        self.current.take_if(|(folders, _)| folders.iter().any(|(folder, _)| changed.contains(folder)));
    }

    /// Watches the folders of this scan, unless those are watched already.
    pub(super) fn follow(&mut self, scan: &Scan, mods_folder: Option<&PathBuf>) {
        let roots: Vec<PathBuf> = scan
            .layers()
            .filter_map(|layer| match &*layer.origin {
                Origin::Checkout(root) | Origin::Mod(root) => Some(root),
                Origin::Embedded => None,
            })
            .chain(mods_folder)
            .filter_map(|root| std::path::absolute(root).ok())
            .collect();
        let around = roots.iter().flat_map(|root| {
            [root.as_path()].into_iter().chain(root.ancestors().skip(1).find(|folder| folder.is_dir()))
        });
        let within =
            roots.iter().flat_map(|root| FOLDERS.iter().chain(&[PLAYTESTS]).map(|folder| (root.join(folder), true)));
        let folders: Folders = around
            .map(|folder| (folder.to_owned(), false))
            .chain(within)
            .filter(|(folder, _)| folder.is_dir())
            .collect();
        let folders = if cfg!(target_os = "linux") { folders } else { as_one_watch(folders, mods_folder) };
        if self.current.as_ref().is_some_and(|(watched, _)| *watched == folders) {
            return;
        }
        let (report, mods_folder) = (self.report.clone(), mods_folder.cloned());
        let matters = move |path: &PathBuf| {
            let is_ours = |name: &Path| {
                name.iter().next().is_some_and(|first| {
                    first == "mod.toml" || first == PLAYTESTS || FOLDERS.iter().any(|folder| first == *folder)
                })
            };
            path.parent() == mods_folder.as_deref()
                || roots.iter().any(|root| root.starts_with(path) || path.strip_prefix(root).is_ok_and(is_ours))
        };
        let handler = move |event: notify::Result<notify::Event>| {
            let paths = event.map(|event| event.paths).unwrap_or_default();
            if paths.is_empty() || paths.iter().any(&matters) {
                report(paths);
            }
        };
        // By default our own reads would be reported, and each reload would cause the next.
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        self.current = RecommendedWatcher::new(handler, config).ok().map(|mut watcher| {
            for (folder, beneath) in &folders {
                let _ = watcher
                    .watch(folder, if *beneath { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive });
            }
            // Something may have been written while no watch was set.
            (self.report)(Vec::new());
            (folders, watcher)
        });
    }
}

/// Windows will not rename a folder while one inside it is watched, so an installed mod could not be updated. And
/// macOS allows only so many watches. On both, one watch on a whole tree is cheap.
fn as_one_watch(mut folders: Folders, mods_folder: Option<&PathBuf>) -> Folders {
    if let Some(mods) = mods_folder
        && folders.contains(&(mods.clone(), false))
    {
        folders.retain(|(folder, _)| !folder.starts_with(mods));
        folders.insert((mods.clone(), true));
    }
    folders
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_inside_the_mods_folder_need_be_watched_by_itself() {
        let set = |all: &[(&str, bool)]| -> Folders { all.iter().map(|&(path, deep)| (path.into(), deep)).collect() };
        let apart = set(&[("/mods", false), ("/mods/a", false), ("/mods/a/content", true), ("/mine/content", true)]);
        assert_eq!(as_one_watch(apart, Some(&"/mods".into())), set(&[("/mods", true), ("/mine/content", true)]));
    }
}
