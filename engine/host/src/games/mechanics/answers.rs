//! Reading what a kind's hooks return.

use cavein_rules::mechanics::{Answer, Effect, Hook};
use cavein_rules::{Cell, Direction, Grid};

use super::Dialect;
use crate::problem::unknown;
use crate::script::{Data, Names};

/// Twice the cells of the largest board.
const MOST_EFFECTS: usize = 8192;

pub(super) struct Reader<'a> {
    pub(super) dialect: &'a Dialect,
    pub(super) names: &'a Names,
    pub(super) grid: Grid,
    pub(super) hook: Hook,
}

/// A value that may be given alone, or several in a list. Any that is nil or false is left out.
fn one_or_more(value: &Data) -> Vec<&Data> {
    let is_list = matches!(value, Data::Table(_)) && value.entries().all(|(key, _)| matches!(key, Data::Whole(_)));
    let mut values = if is_list { value.entries().map(|(_, item)| item).collect() } else { vec![value] };
    values.retain(|value| !matches!(value, Data::Nil | Data::Flag(false)));
    values
}

impl Reader<'_> {
    /// An error follows the hook's name in a sentence.
    pub(super) fn read(&self, value: &Data) -> Result<Answer, String> {
        let mut answer = Answer::default();
        match (self.hook, value) {
            (Hook::Allow, Data::Flag(allows)) => answer.refuses = !allows,
            (Hook::Allow, _) => return Err(format!("returned {}; it must return true or false", value.described())),
            (Hook::Targets, _) => answer.cells = self.cells(value)?,
            _ => {
                for effect in one_or_more(value) {
                    self.read_effect(effect, &mut answer.effects)?;
                    if answer.effects.len() > MOST_EFFECTS {
                        return Err(format!("returned more than the limit of {MOST_EFFECTS} effects"));
                    }
                }
            }
        }
        Ok(answer)
    }

    /// Those off the board are left out.
    fn cells(&self, value: &Data) -> Result<Vec<Cell>, String> {
        let mut cells = Vec::new();
        for name in one_or_more(value) {
            let cell = name.text().and_then(|name| name.parse().ok());
            cells.push(cell.ok_or_else(|| format!("gave {}, where a cell such as \"b3\" belongs", name.described()))?);
        }
        cells.retain(|&cell| self.grid.contains(cell));
        Ok(cells)
    }

    fn read_effect(&self, effect: &Data, effects: &mut Vec<Effect>) -> Result<(), String> {
        if !matches!(effect, Data::Table(_)) {
            return Err(format!(
                "returned {}, where an effect such as {{ collapse = \"b3\" }} belongs",
                effect.described()
            ));
        }
        let verbs = self.dialect.effects;
        let Some(&verb) = verbs.iter().find(|verb| *effect.get(verb) != Data::Nil) else {
            // Such as { set = nil, state = 1 }: its cell was not found, so it does nothing.
            return effect.stray_key(&[verbs, &["to", "kind", "state", "key"]].concat());
        };
        let details: &[&str] = match verb {
            "move" => &["to"],
            "set" if verbs.contains(&"run") => &["kind", "state", "key"],
            "set" => &["kind", "state"],
            _ => &[],
        };
        if let Some(other) = verbs.iter().find(|&&other| other != verb && *effect.get(other) != Data::Nil) {
            return Err(format!(
                "gave `{verb}` and `{other}` in one effect; return a list: {{ {{ {verb} = … }}, {{ {other} = … }} }}"
            ));
        }
        effect.stray_key(&[&[verb], details].concat())?;
        let value = effect.get(verb);
        match verb {
            "move" => {
                let piece = self.names.pieces.into_iter().find(|&piece| value.text() == Some(piece));
                let piece =
                    piece.ok_or_else(|| format!("gave an {}", unknown("piece", &value.plain(), self.names.pieces)))?;
                effects.extend(self.cells(effect.get("to"))?.into_iter().map(|to| Effect::Move { piece, to }));
            }
            "set" => {
                let kind = optional(effect.get("kind"), |kind| self.kind(kind))?;
                let state = optional(effect.get("state"), |state| whole("state", state))?.map(i32::from);
                let key = optional(effect.get("key"), direction)?;
                effects.extend(self.cells(value)?.into_iter().map(|cell| Effect::Set { cell, kind, state, key }));
            }
            "keep" if self.hook != Hook::Leave => return Err("gave `keep`, which only `leave` can".into()),
            "keep" | "swap" if *value == Data::Flag(false) => {}
            "keep" => effects.push(Effect::Keep),
            "swap" => effects.push(Effect::Swap),
            "run" => effects.push(Effect::Run(direction(value)?)),
            "score" => effects.push(Effect::Score(whole("score", value)?)),
            "collapse" => effects.extend(self.cells(value)?.into_iter().map(Effect::Collapse)),
            "restore" => effects.extend(self.cells(value)?.into_iter().map(Effect::Restore)),
            "collect" => effects.extend(self.cells(value)?.into_iter().map(Effect::Collect)),
            _ => effects.extend(self.cells(value)?.into_iter().map(Effect::Reveal)),
        }
        Ok(())
    }

    /// `None` is the game's plain cell.
    fn kind(&self, value: &Data) -> Result<Option<usize>, String> {
        let plain = self.dialect.grounds[0];
        let added = &self.names.kinds[self.dialect.grounds.len()..];
        match added.iter().position(|kind| value.text() == Some(kind)) {
            None if value.text() != Some(plain) => {
                let known = added.iter().map(String::as_str).chain([plain]);
                Err(format!("gave an {}", unknown("kind", &value.plain(), known)))
            }
            kind => Ok(kind),
        }
    }
}

fn optional<T>(value: &Data, read: impl Fn(&Data) -> Result<T, String>) -> Result<Option<T>, String> {
    if *value == Data::Nil { Ok(None) } else { read(value).map(Some) }
}

fn whole(name: &str, value: &Data) -> Result<i16, String> {
    let number = if let Data::Whole(number) = value { i16::try_from(*number).ok() } else { None };
    number.ok_or_else(|| {
        format!("gave `{name}` as {}; it must be a whole number from {} to {}", value.described(), i16::MIN, i16::MAX)
    })
}

fn direction(value: &Data) -> Result<Direction, String> {
    let way =
        Direction::HEX.into_iter().find(|way| value.text().is_some_and(|name| name.eq_ignore_ascii_case(way.name())));
    way.ok_or_else(|| format!("gave an {}", unknown("direction", &value.plain(), Direction::HEX.map(Direction::name))))
}
