//! Carrying out what screens and dialogs ask for.

use cavein_host::session::Standing;
use cavein_host::store::Deed;

use super::state::App;
use crate::ui::action::{Action, Aid, Destination};
use crate::ui::cutscene::Cutscene;
use crate::ui::dialogs::{Credits, Dialog, SetUp, UnfinishedList};
use crate::ui::play::Intent;

impl App {
    pub(super) fn perform_all(&mut self, actions: Vec<Action>) {
        for action in actions {
            self.perform(action);
        }
    }

    pub(super) fn perform(&mut self, action: Action) {
        self.gfx.redraw();
        match (action, &mut self.play) {
            (Action::Command(command), _) => self.obey(command),
            (Action::Leave(destination), _) => self.leave(destination),
            (Action::Go(destination), _) => {
                self.score_prompt.answered = matches!(destination, Destination::Stay);
                self.go(destination);
            }
            (Action::Finished(result), _) => self.finish_task(*result),

            (Action::ShowSetUp(options), _) => self.dialogs.push(Dialog::SetUp(SetUp::new(options))),
            (Action::ShowLevels(game), _) => self.dialogs.push(Dialog::Levels(game)),
            (Action::ShowCampaigns(game), _) => {
                self.dialogs.push(Dialog::Campaigns { game, unfinished: self.profile.unfinished_games() });
            }
            (Action::ShowUnfinished, _) => self.show_unfinished(),
            (Action::ShowCredits, _) => self.dialogs.push(Dialog::Credits(Credits::default())),
            (Action::ChooseFile(purpose), _) => self.choose_file(purpose),
            (Action::FileChosen(purpose, path), _) => self.use_file(purpose, path),

            (Action::Notify(message), _) => self.notify(&message),
            (Action::Warn(message), _) => self.warn(&message),
            (Action::DismissWarnings, _) => self.dismiss_warnings(),
            (Action::Sound(id), _) => self.play_sound(&id),
            (Action::Babble { voice, text, letters_a_second }, _) => {
                self.audio.babble(&self.gfx.pack, voice.as_deref(), &text, letters_a_second);
            }

            (Action::Speak(sound), _) => {
                self.audio.play_recording(&self.gfx.pack, Some(&self.gfx.pack.recording(&sound)))
            }
            (Action::Hush, _) => self.audio.play_recording(&self.gfx.pack, None),

            (Action::ChangeSettings(change), _) => self.profile.change_settings(change),
            (Action::SetLanguage(language), _) => {
                self.library.configure(|sources| sources.language.clone_from(&language));
                self.profile.change_settings(move |settings| settings.language.clone_from(&language));
            }
            (Action::RecordScore { standing, name }, _) => self.record_score(standing, name),
            (Action::RecordClearing { game, level, how }, _) => {
                self.profile.change_scores(move |scores| scores.clear(&game, &level, how));
            }

            (Action::SwitchMod { id, on }, _) => self.switch_mod(id, on),
            (Action::UninstallMod(id), _) => self.uninstall_mod(&id),
            (Action::CreateMod, _) => self.create_mod(),
            (Action::CreateCampaign { id, parent }, _) => self.create_campaign(&id, &parent),
            (Action::EditMod(folder), _) => self.edit_mod(folder),

            (Action::EndScenes, _) => self.cutscene = None,
            (Action::PlayScenes(scenes), Some(play)) => match &mut self.cutscene {
                Some(cutscene) => cutscene.follow_with(scenes),
                None => self.cutscene = Some(Cutscene::new(&play.session.options().game, scenes)),
            },
            (Action::PlayStory, Some(play)) => {
                let content = play.session.content();
                self.cutscene = content.look.opening.clone().map(|scene| Cutscene::new(&content.id, vec![scene]));
            }
            (Action::ConfirmAid(aid), Some(_)) => self.dialogs.push(Dialog::Aid(aid)),
            (Action::AcceptAid(aid), Some(play)) => {
                play.accepts_aids = true;
                match aid {
                    Aid::Command(command) => self.obey(command),
                    Aid::Seek(cursor) => play.intend(Intent::Seek(cursor)),
                }
            }
            (Action::Seek(cursor), Some(play)) => play.intend(Intent::Seek(cursor)),
            (Action::SetStrength(id), Some(play)) => {
                play.session.set_strength(&id);
                let remember = Action::remember_strength(&play.session.options().game, &id);
                self.perform(remember);
            }
            (Action::Restore, Some(play)) => {
                if let Err(refusal) = play.session.restore() {
                    self.notify(&refusal);
                }
            }
            (Action::RecordDeed(deed), Some(play)) => {
                let game = play.session.options().game.clone();
                if let Deed::WonLevel { layout: Some(layout), .. } = &deed {
                    play.tell_best_moves(
                        self.profile.scores.record(&game).and_then(|record| record.best_moves(layout)),
                    );
                }
                self.profile.change_scores(move |scores| scores.add_deed(&game, &deed));
            }
            (Action::Remember(changes), Some(play)) => {
                self.profile.remember(play.session.options().game.clone(), changes)
            }
            (Action::Rehearse(exchange), Some(play)) => play.rehearse(exchange, self.timing.now),
            (Action::Audition(trigger), Some(play)) => play.session.audition(&trigger),
            // The game that it was about has been left.
            (_, None) => {}
        }
    }

    fn show_unfinished(&mut self) {
        let mut games = self.profile.unfinished_games();
        if let Some(play) = &self.play {
            games.retain(|game| !play.is_saved_in(&game.path));
        }
        self.dialogs.push(Dialog::Unfinished(UnfinishedList::new(games)));
    }

    fn record_score(&mut self, standing: Standing, typed: String) {
        let name = if typed.is_empty() { self.gfx.text("scores.anonymous") } else { typed.clone() };
        self.profile.change_scores(move |scores| scores.enter(&standing, &name));
        self.profile.change_settings(move |settings| settings.name.clone_from(&typed));
    }

    /// The day's game is the same every time, so help with one attempt is help with all.
    pub(super) fn note_help_with_daily(&mut self) {
        let Some(session) = self.play.as_ref().map(|play| &play.session) else { return };
        if session.options().daily.is_some()
            && session.is_assisted()
            && !self.profile.scores.was_helped(&session.table())
        {
            let table = session.table();
            self.profile.change_scores(move |scores| scores.note_help(&table));
        }
    }
}
