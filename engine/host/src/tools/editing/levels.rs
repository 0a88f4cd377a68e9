//! Copying, renaming, ordering and removing a game's layouts. Each edit changes its files together, and can be undone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cavein_rules::Message;

use super::keys::edit;
use super::writer::whole_text;
use super::{Change, Writer, back_up};
use crate::content::node::{Item, Node};
use crate::content::overlay::REMOVE;
use crate::files::{decode, write_together};
use crate::kind::Numbering;
use crate::pack::{GameContent, Pack};
use crate::problem::Problem;

/// The keys under which a game's files name its layouts.
const MENTIONS: [&str; 6] = ["board", "layout", "level", "map", "rounds", "sequence"];

#[derive(Clone, Debug, PartialEq)]
pub enum LevelEdit {
    /// Makes it the last of the levels that are played in order.
    Include,
    Copy {
        to: String,
    },
    Rename {
        to: String,
    },
    /// Changes its place in the order with this other's.
    Swap {
        with: String,
    },
    Remove,
}

/// What some files are to hold, by their paths. With `None`, a file is taken away.
pub struct Revision(Vec<(PathBuf, Option<Vec<u8>>)>);

impl Revision {
    /// Gives the revision that undoes it. A file that is taken away is first kept under another name.
    pub fn apply(self) -> Result<Self, Message> {
        let failed = |problem: Problem| Message::new("bench.not_saved").with("cause", problem);
        let before: Vec<_> = self.0.iter().map(|(path, _)| (path.clone(), std::fs::read(path).ok())).collect();
        let written: Vec<_> =
            self.0.iter().filter_map(|(path, bytes)| Some((path.clone(), bytes.as_deref()?))).collect();
        write_together(&written).map_err(failed)?;
        for ((path, now), (_, old)) in self.0.iter().zip(&before) {
            if let (None, Some(old)) = (now, old) {
                back_up(path, old).map_err(failed)?;
                std::fs::remove_file(path).map_err(|error| failed(Problem::in_file(path, error)))?;
            }
        }
        Ok(Self(before))
    }

    /// As `apply`, for an undo that may come after other edits: whatever it replaces is kept too.
    pub fn revert(self) -> Result<(), Message> {
        for (path, _) in self.0.iter().filter(|(_, bytes)| bytes.is_some()) {
            if let Ok(current) = std::fs::read(path) {
                back_up(path, &current).map_err(|problem| Message::new("bench.not_saved").with("cause", problem))?;
            }
        }
        self.apply().map(drop)
    }
}

impl Writer {
    /// Writes nothing. It fails with the reason to give the designer.
    pub fn revise(&self, pack: &Pack, game: &GameContent, id: &str, edit: &LevelEdit) -> Result<Revision, Message> {
        let mut reviser = Reviser { pack, game, folder: self.folder(), texts: BTreeMap::new() };
        match edit {
            LevelEdit::Include => reviser.include(id)?,
            LevelEdit::Copy { to } => {
                reviser.copy(id, to)?;
                let ranks = game.features.layouts.get(id).and_then(|layout| layout.listing.rank);
                if ranks.is_some() {
                    reviser.include(to)?;
                }
            }
            LevelEdit::Rename { to } => {
                reviser.copy(id, to)?;
                reviser.rewrite_mentions(|mention| Some(if mention == id { to } else { mention }.into()))?;
                reviser.take_away(id)?;
            }
            LevelEdit::Swap { with } => reviser.swap(id, with)?,
            LevelEdit::Remove => {
                reviser.forget(id)?;
                reviser.take_away(id)?;
            }
        }
        let files =
            reviser.texts.into_iter().map(|(file, text)| (self.folder().join(file), text.map(String::into_bytes)));
        Ok(Revision(files.collect()))
    }
}

struct Reviser<'a> {
    pack: &'a Pack,
    game: &'a GameContent,
    folder: &'a Path,
    /// What is to be written, by each file's path within the mod.
    texts: BTreeMap<String, Option<String>>,
}

impl Reviser<'_> {
    fn file_of(&self, id: &str) -> Result<String, Message> {
        self.game.features.palette.as_ref().and_then(|palette| palette.file(id)).ok_or(Message::new("bench.bad_id"))
    }

    fn path(&self, name: &str) -> String {
        format!("content/{}/{name}", self.game.id)
    }

    fn change(&mut self, file: &str, changes: &[Change]) -> Result<(), Message> {
        let path = self.folder.join(file);
        let failed = |problem: Problem| Message::new("bench.not_saved").with("cause", problem);
        let text = match (self.texts.get(file), std::fs::read(&path)) {
            (Some(Some(text)), _) => text.clone(),
            (_, Ok(bytes)) => decode(&bytes),
            (_, Err(error)) if error.kind() == std::io::ErrorKind::NotFound => crate::mods::schema_line(file),
            (_, Err(error)) => return Err(failed(Problem::in_file(&path, error))),
        };
        let edited = crate::with_deep_stack(|| edit(&text, changes));
        let edited = edited.map_err(|(line, cause)| failed(Problem { line, ..Problem::in_file(&path, cause) }))?;
        self.texts.insert(file.into(), Some(edited));
        Ok(())
    }

    fn copy(&mut self, id: &str, to: &str) -> Result<(), Message> {
        let file = self.file_of(to)?;
        let is_taken = self.game.features.layouts.keys().any(|other| other.eq_ignore_ascii_case(to));
        if is_taken || self.folder.join(&file).exists() {
            return Err(Message::new("bench.levels.taken").with("id", to));
        }
        self.texts.insert(file, whole_text(self.pack, &self.file_of(id)?));
        Ok(())
    }

    fn include(&mut self, id: &str) -> Result<(), Message> {
        let numbered = self.game.numbered_layouts();
        match self.game.features.numbering {
            Some(Numbering::List { file, key }) => {
                self.change(&self.path(file), &[Change::list(key, numbered.into_iter().flatten().chain([id]))])
            }
            Some(Numbering::Tables { file, table, key }) => {
                self.change(&self.path(file), &[Change::text(&[table, &(numbered.len() + 1).to_string(), key], id)])
            }
            None => {
                let last = self.game.listings().iter().filter_map(|listing| listing.rank).max().unwrap_or(0);
                self.change(&self.file_of(id)?, &[Change::number("rank", usize::from(last) + 1)])
            }
        }
    }

    fn swap(&mut self, one: &str, other: &str) -> Result<(), Message> {
        let swapped = |id: &str| {
            if id == one {
                other
            } else if id == other {
                one
            } else {
                id
            }
            .to_owned()
        };
        if self.game.numbered_layouts().contains(&Some(one)) {
            let (Numbering::List { file, .. } | Numbering::Tables { file, .. }) =
                self.game.features.numbering.ok_or(Message::new("bench.mod_gone"))?;
            return self.rewrite_mentions_in(&self.path(file), &|id| Some(swapped(id)));
        }
        let ranked: Vec<_> = self.game.listings().into_iter().filter(|listing| listing.rank.is_some()).collect();
        let mut last = 0;
        for place in &ranked {
            // Levels that share a rank are given one each, or they could not change places.
            last = usize::from(place.rank.unwrap_or(0)).max(last + 1);
            let id = swapped(&place.id);
            if self.game.features.layouts.get(&id).and_then(|layout| layout.listing.rank.map(usize::from)) != Some(last)
            {
                self.change(&self.file_of(&id)?, &[Change::number("rank", last)])?;
            }
        }
        Ok(())
    }

    /// Takes it out of whatever lists it. A numbered level that is played on it goes too, if it is the last.
    fn forget(&mut self, id: &str) -> Result<(), Message> {
        let numbered = self.game.numbered_layouts();
        let mut done = None;
        if let Some(Numbering::Tables { file, table, .. }) = self.game.features.numbering
            && numbered.len() > 1
            && numbered.iter().position(|layout| *layout == Some(id)) == Some(numbered.len() - 1)
            && self.is_only_ours(&self.path(file))
        {
            self.change(&self.path(file), &[Change(vec![table.into(), numbered.len().to_string()], None)])?;
            done = Some(self.path(file));
        }
        if self.game.features.layouts.len() == 1 && self.game.usual_layout().is_some() {
            return Err(Message::new("bench.levels.last"));
        }
        for file in self.files().into_iter().filter(|file| Some(file) != done.as_ref()) {
            self.rewrite_mentions_in(&file, &|mention| (mention != id).then(|| mention.into()))?;
        }
        Ok(())
    }

    fn files(&self) -> Vec<String> {
        let folder = self.path("");
        self.pack.merged.keys().filter(|file| file.starts_with(&folder)).cloned().collect()
    }

    fn rewrite_mentions(&mut self, new_id: impl Fn(&str) -> Option<String>) -> Result<(), Message> {
        for file in self.files() {
            self.rewrite_mentions_in(&file, &new_id)?;
        }
        Ok(())
    }

    /// An id for which there is no new one is dropped from a list, and anywhere else stops the edit.
    fn rewrite_mentions_in(&mut self, file: &str, new_id: &dyn Fn(&str) -> Option<String>) -> Result<(), Message> {
        let Some(node) = self.pack.merged.get(file) else { return Ok(()) };
        let text = |node: &Node| if let Item::Text(text) = &node.item { Some(text.clone()) } else { None };
        let mut changes = Vec::new();
        for (dotted, leaf) in node.leaves() {
            let keys: Vec<&str> = dotted.split('.').collect();
            // What a campaign inherits names its parent's layouts.
            let is_own = leaf.place.source.path == file;
            if !is_own || !keys.last().is_some_and(|key| MENTIONS.contains(key)) || keys[0] == "lines" {
                continue;
            }
            match &leaf.item {
                Item::Text(id) => match new_id(id) {
                    Some(new) if new == *id => {}
                    Some(new) => changes.push(Change::text(&keys, &new)),
                    None => return Err(Message::new("bench.levels.needed").with("place", leaf.place.location())),
                },
                Item::List(items) => {
                    let old: Vec<String> = items.iter().filter_map(text).collect();
                    let new: Vec<String> = old.iter().filter_map(|id| new_id(id)).collect();
                    if new != old {
                        changes.push(Change::list(&dotted, new));
                    }
                }
                _ => {}
            }
        }
        if changes.is_empty() { Ok(()) } else { self.change(file, &changes) }
    }

    fn is_only_ours(&self, file: &str) -> bool {
        let mut layers = self.pack.stack.layers.iter().filter(|layer| layer.files.contains_key(file));
        layers.all(|layer| layer.origin.mod_folder() == Some(self.folder))
    }

    fn take_away(&mut self, id: &str) -> Result<(), Message> {
        let file = self.file_of(id)?;
        let is_in_a_pack = self.game.features.layouts.get(id).is_some_and(|layout| layout.place.source.path != file);
        if is_in_a_pack {
            return self.change(&file, &[Change(vec!["hidden".into()], Some(true.into()))]);
        }
        if self.is_only_ours(&file) {
            self.texts.insert(file, None);
            return Ok(());
        }
        if let Ok(ours) = std::fs::read(self.folder.join(&file)) {
            back_up(&self.folder.join(&file), &ours)
                .map_err(|why| Message::new("bench.not_saved").with("cause", why))?;
        }
        self.texts.insert(file, Some(format!("{REMOVE} = true\n")));
        Ok(())
    }
}
