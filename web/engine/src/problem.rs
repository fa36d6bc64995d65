//! An error, in the parts that the page shows.

use serde::Serialize;
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Problem>;

#[derive(Serialize)]
pub struct Problem {
    message: String,
    excerpt: Option<String>,
    help: Option<String>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), excerpt: None, help: None }
    }

    pub fn with_help(self, help: &str) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Names the parameter at fault.
    pub fn within(self, parameter: &str) -> Self {
        Self { message: format!("{parameter}: {}", self.message), ..self }
    }
}

impl From<fliptile::Error> for Problem {
    fn from(error: fliptile::Error) -> Self {
        let (excerpt, help) = (error.excerpt().map(Into::into), error.help().map(Into::into));
        Self { message: error.to_string(), excerpt, help }
    }
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        Self::new(error.to_string())
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        serde_json::to_string(&problem).unwrap_or_default().into()
    }
}
