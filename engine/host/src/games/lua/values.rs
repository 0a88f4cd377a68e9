//! A level's `[values]`: its own, laid over those that every level of the game shares.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

/// It is stored and compared as the one table that the script sees.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Map<String, Value>")]
pub(super) struct Values {
    shared: Arc<Map<String, Value>>,
    own: Map<String, Value>,
}

impl Values {
    pub(super) fn with(&self, own: Map<String, Value>) -> Self {
        Self { shared: self.shared.clone(), own }
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.own.get(key).or_else(|| self.shared.get(key))
    }

    /// The shared keys in their order, then the new ones. A rule set's name depends on this order.
    fn entries(&self) -> impl Iterator<Item = (&String, &Value)> {
        let shared = self.shared.iter().map(|(key, value)| (key, self.own.get(key).unwrap_or(value)));
        shared.chain(self.own.iter().filter(|(key, _)| !self.shared.contains_key(*key)))
    }
}

impl From<Map<String, Value>> for Values {
    fn from(shared: Map<String, Value>) -> Self {
        Self { shared: Arc::new(shared), own: Map::new() }
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.entries().count() == other.entries().count()
            && self.entries().all(|(key, value)| other.get(key) == Some(value))
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_stored_as_one_table_in_the_order_written() {
        let shared: Values = serde_json::from_str(r#"{"b":1,"a":2,"c":3}"#).unwrap();
        let level = shared.with(serde_json::from_str(r#"{"z":4,"a":5}"#).unwrap());
        let stored = serde_json::to_string(&level).unwrap();
        assert_eq!(stored, r#"{"b":1,"a":5,"c":3,"z":4}"#);
        assert_eq!(serde_json::from_str::<Values>(&stored).unwrap(), level);
        assert_ne!(shared, level);
    }
}
