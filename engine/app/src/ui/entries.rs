//! The ways into a game from the title screen, and how far the player has come in it.

use cavein_host::session::{Options, today};
use cavein_host::store::{Clearing, Scores, Settings, Unfinished};
use cavein_host::{GameContent, Pack};

use super::action::{Action, Destination};
use super::games::{ladder, usual_options};

/// What the player has chosen and done so far.
pub(super) struct Record<'a> {
    pub(super) settings: &'a Settings,
    pub(super) scores: &'a Scores,
}

impl Record<'_> {
    /// How each level of a game has been cleared: those of its ladder, or else its numbered ones.
    pub(super) fn clearings(&self, game: &GameContent) -> Vec<Option<Clearing>> {
        let mut levels: Vec<String> = ladder(game).iter().map(|level| level.id.clone()).collect();
        if levels.is_empty() {
            levels = match game.usual_layout() {
                Some(layout) => vec![layout.into()],
                None => (1..=game.depth()).map(Scores::numbered_level).collect(),
            };
        }
        levels.iter().map(|level| self.scores.clearing(&game.id, level)).collect()
    }

    /// What Play begins. A game that opens on its ladder goes on from the first level not yet cleared.
    pub(super) fn next_game(&self, pack: &Pack, game: &GameContent) -> Options {
        let mut options = usual_options(pack, self.settings, &game.id);
        let levels = ladder(game);
        if levels.first().is_some_and(|first| game.usual_layout() == Some(&first.id))
            && let Some(next) = self.clearings(game).iter().position(Option::is_none)
            && next > 0
        {
            options.layout = Some(levels[next].id.clone());
        }
        options
    }
}

pub(super) struct Entry {
    /// The id of its string.
    pub(super) label: &'static str,
    pub(super) action: Action,
}

/// The ways into a game, on its card or among its parent's campaigns.
pub(super) struct Entries {
    /// The first is the usual one.
    pub(super) main: Vec<Entry>,
    pub(super) others: Vec<Entry>,
}

impl Entries {
    pub(super) fn of(pack: &Pack, game: &GameContent, record: &Record, unfinished: &[Unfinished]) -> Self {
        let entry = |label, action| Entry { label, action };
        let play = Action::Leave(Destination::Introduce(record.next_game(pack, game)));
        let main = match unfinished.iter().find(|left| left.game == game.id) {
            Some(left) => {
                let resume = Action::Leave(Destination::Resume(left.path.clone()));
                vec![entry("title.continue", resume), entry("title.new", play)]
            }
            None => vec![entry("title.play", play)],
        };

        let options = usual_options(pack, record.settings, &game.id);
        let mut others = Vec::new();
        if game.tutorial.is_some() {
            others.push(entry("title.learn", Action::Leave(Destination::Tutorial(game.id.clone()))));
        }
        if !ladder(game).is_empty() {
            others.push(entry(game.features.ladder.title, Action::ShowLevels(game.id.clone())));
        }
        if game.features.has_daily
            && let Ok(daily) = options.clone().on_day(&today())
        {
            others.push(entry("title.daily", Action::start(daily)));
        }
        others.push(entry("title.more", Action::ShowSetUp(options)));
        Self { main, others }
    }
}
