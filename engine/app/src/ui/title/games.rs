//! Which cards the title screen has, and what their buttons do.

use cavein_host::session::today;
use cavein_host::store::Unfinished;
use cavein_host::{GameContent, Pack};
use cavein_rules::Message;

use super::card::{Card, CardButton};
use crate::ui::action::Action;
use crate::ui::entries::{Entries, Entry, Record};
use crate::ui::games::{campaigns, card_picture};
use crate::ui::kit::gfx::Gfx;

/// A recommended campaign comes first. Any other has no card while the game that it stems from has one.
pub(super) fn cards<'a>(gfx: &'a Gfx, record: &Record, unfinished: &[Unfinished]) -> Vec<Card<'a>> {
    let games = &gfx.pack.games;
    let mut cards = Vec::new();
    let mut in_order: Vec<_> = games.values().collect();
    in_order.sort_by_key(|game| !game.about.recommended);
    for game in in_order {
        if game.about.recommended || game.ancestors.last().is_none_or(|root| !games.contains_key(root)) {
            cards.push(game_card(gfx, game, record, unfinished));
        }
    }
    cards
}

/// Whether there is an unfinished game that no card's Continue leads to.
pub(super) fn has_more_unfinished(pack: &Pack, unfinished: &[Unfinished]) -> bool {
    let on_cards = pack.games.keys().filter(|&id| unfinished.iter().any(|left| left.game == *id)).count();
    unfinished.len() > on_cards
}

fn game_card<'a>(gfx: &'a Gfx, game: &'a GameContent, record: &Record, unfinished: &[Unfinished]) -> Card<'a> {
    let played = record.scores.record(&game.id);
    let streak = played.map_or(0, |played| played.streak(&today()));
    let button = |entry: Entry| {
        let id = if entry.label == "title.daily" && streak > 0 { "title.daily_streak" } else { entry.label };
        CardButton { label: gfx.say(&Message::new(id).with("days", streak)), action: entry.action }
    };
    let entries = Entries::of(&gfx.pack, game, record, unfinished);
    let mut wide_button = None;
    let campaigns = campaigns(&gfx.pack, &game.id);
    if !campaigns.is_empty() {
        let label = if let [only] = campaigns[..] {
            let clearings = record.clearings(only);
            Message::new("title.campaign")
                .with("name", &*only.about.name)
                .with("cleared", clearings.iter().flatten().count())
                .with("count", clearings.len())
        } else {
            let finished = campaigns.iter().filter(|campaign| record.clearings(campaign).iter().all(Option::is_some));
            Message::new("title.campaigns").with("finished", finished.count()).with("count", campaigns.len())
        };
        wide_button = Some(CardButton { label: gfx.say(&label), action: Action::ShowCampaigns(game.id.clone()) });
    }
    let is_new = gfx.pack.games.keys().all(|id| record.scores.record(id).is_none());
    Card {
        id: &game.id,
        name: &game.about.name,
        blurb: &game.about.blurb,
        picture: card_picture(&gfx.pack, game),
        main_buttons: entries.main.into_iter().map(button).collect(),
        small_buttons: entries.others.into_iter().map(button).collect(),
        wide_button,
        ribbon: (game.about.recommended && is_new).then(|| gfx.text("title.start_here")),
    }
}
