//! Derives the JSON Schemas in `schemas/` from the types, and fails when the files differ.

use std::{borrow::Cow, fs, path::Path};

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};
use serde_json::{Value, json};

use super::{Answer, Check, Invalid, Verification};
use crate::{grid::Size, moves::Moves, puzzle::Puzzle};

impl JsonSchema for Size {
    fn schema_name() -> Cow<'static, str> {
        "Size".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"description": "ROWSxCOLUMNS", "type": "string", "pattern": "^[1-9][0-9]*x[1-9][0-9]*$"})
    }
}

impl JsonSchema for Moves {
    fn schema_name() -> Cow<'static, str> {
        "Moves".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"description": "One string for each counted move.", "type": "array", "items": {"type": "string"}})
    }
}

fn puzzle() -> Value {
    let mut schema = schemars::schema_for!(Puzzle).to_value();
    let keys = &mut schema["properties"];
    keys["board"]["type"] = json!(["string", "array"]);
    keys["goal"]["type"] = json!(["string", "array", "null"]);
    keys["time_limit"]["minimum"] = json!(0);
    keys["expect"] = json!({"description": "Any value; it is ignored."});
    keys["moves"] = json!({"description": "Only in `batch --task verify`.", "type": ["string", "array"]});
    schema
}

/// A task's own answer, with the keys that each status brings, or else a refusal.
fn answer<T: JsonSchema>(statuses: &[(&str, &[&str])]) -> Value {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let (own, invalid) = (generator.subschema_for::<T>(), generator.subschema_for::<Invalid>());
    let case = |shape: &Schema, status: &str, keys: &[&str]| json!({"$ref": shape.get("$ref"), "properties": {"status": {"const": status}}, "required": keys});
    let cases = statuses.iter().map(|(status, keys)| case(&own, status, keys));
    json!({
        "$schema": generator.settings().meta_schema,
        "title": T::schema_name(),
        "oneOf": cases.chain([case(&invalid, "invalid", &[])]).collect::<Value>(),
        "$defs": generator.definitions(),
    })
}

#[test]
fn the_published_schemas_match_the_types() {
    let why: &[&str] = &["code", "reason"];
    let solved = ("solved", &["length", "optimal", "lower_bound", "moves"][..]);
    let schemas = [
        ("puzzle", puzzle()),
        (
            "answer",
            answer::<Answer>(&[solved, ("unsolvable", why), ("gave-up", &["code", "reason", "lower_bound"])]),
        ),
        ("check", answer::<Check>(&[("solvable", &[]), ("unsolvable", why), ("gave-up", why)])),
        ("verify", answer::<Verification>(&[("solved", &[]), ("rejected", why)])),
    ];
    for (name, schema) in schemas {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("schemas/{name}.schema.json"));
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(&path, format!("{schema:#}\n")).unwrap();
        }
        let published: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert!(
            published == schema,
            "{name} is out of date: run `UPDATE_SCHEMAS=1 cargo test -p slidewise schemas`"
        );
    }
}
