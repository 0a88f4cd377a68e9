//! The jobs that a script can have, and the hooks of each.

pub(crate) struct Role {
    pub(crate) required: &'static [&'static str],
    pub(crate) optional: &'static [&'static str],
    /// Play can go on without it.
    pub(crate) has_fallback: bool,
}

impl Role {
    pub(crate) fn hooks(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.required.iter().chain(self.optional).copied()
    }
}

/// An opponent or a bot.
pub(crate) static PLAYER: Role = Role { required: &["choose_move"], optional: &[], has_fallback: true };
pub(crate) static TAUNTS: Role = Role { required: &[], optional: &["observe", "speak"], has_fallback: true };
