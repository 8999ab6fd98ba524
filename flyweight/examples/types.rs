//! A compiler's types, hash-consed: each distinct type exists once, so comparing two of any depth
//! is comparing two 4-byte ids.
//!
//! Run it with `cargo run -p flyweight --example types`.

use std::io::{self, Write};

use flyweight::{Flyweight, Id};

#[derive(Flyweight)]
enum Ty {
    Int,
    Bool,
    Variable(String),
    List(Id<Ty>),
    Function {
        parameters: Vec<Id<Ty>>,
        result: Id<Ty>,
    },
}

// The generated factory is a type of this crate, so it can have methods of ours.
impl TyFactory {
    fn variable(&self, name: &str) -> Id<Ty> {
        self.get(TyKey::Variable(name)).to_id()
    }

    fn list(&self, item: Id<Ty>) -> Id<Ty> {
        self.get(TyKey::List(item)).to_id()
    }

    fn function(&self, parameters: &[Id<Ty>], result: Id<Ty>) -> Id<Ty> {
        self.get(TyKey::Function { parameters, result }).to_id()
    }

    /// `ty` with each type on the left of a binding replaced, all at once, by that on its right.
    fn substitute(&self, ty: Id<Ty>, bindings: &[(Id<Ty>, Id<Ty>)]) -> Id<Ty> {
        if let Some(&(_, replacement)) = bindings.iter().find(|(bound, _)| *bound == ty) {
            return replacement;
        }
        let substitute = |&part| self.substitute(part, bindings);
        // Values never move, so this borrow stays good while the recursion creates more types.
        match &self[ty] {
            Ty::Int | Ty::Bool | Ty::Variable(_) => ty,
            Ty::List(item) => self.list(substitute(item)),
            Ty::Function { parameters, result } => {
                let parameters: Vec<_> = parameters.iter().map(substitute).collect();
                self.function(&parameters, substitute(result))
            }
        }
    }

    fn spell(&self, ty: Id<Ty>) -> String {
        match &self[ty] {
            Ty::Int => "int".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Variable(name) => name.clone(),
            Ty::List(item) => format!("[{}]", self.spell(*item)),
            Ty::Function { parameters, result } => {
                let parameters: Vec<_> = parameters.iter().map(|&ty| self.spell(ty)).collect();
                format!("fn({}) -> {}", parameters.join(", "), self.spell(*result))
            }
        }
    }
}

/// The type of `map`: `fn([from], fn(from) -> to) -> [to]`.
fn map_type(types: &TyFactory, from: Id<Ty>, to: Id<Ty>) -> Id<Ty> {
    let parameters = [types.list(from), types.function(&[from], to)];
    types.function(&parameters, types.list(to))
}

fn demonstrate(out: &mut impl Write) -> io::Result<()> {
    let types = TyFactory::new();
    let [int, bool] = [TyKey::Int, TyKey::Bool].map(|key| types.get(key).to_id());
    let [a, b] = ["A", "B"].map(|name| types.variable(name));

    let generic = map_type(&types, a, b);
    let instance = types.substitute(generic, &[(a, int), (b, bool)]);
    let written_out = map_type(&types, int, bool);

    for (label, ty) in [
        ("map", generic),
        ("with A = int, B = bool", instance),
        ("the same, written out", written_out),
    ] {
        writeln!(out, "{label:<24}#{ty:<3} {}", types.spell(ty))?;
    }
    writeln!(out, "\nThe {} types that exist:", types.count())?;
    for ty in types.ids() {
        writeln!(out, "  #{ty:<3} {}", types.spell(ty))?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    match demonstrate(&mut io::stdout()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn substitution_finds_the_type_that_was_written_out() {
        let types = TyFactory::new();
        let [int, bool] = [TyKey::Int, TyKey::Bool].map(|key| types.get(key).to_id());
        let [a, b] = ["A", "B"].map(|name| types.variable(name));
        let (generic, expected) = (map_type(&types, a, b), map_type(&types, int, bool));
        let count = types.count();

        assert_eq!(types.substitute(generic, &[(a, int), (b, bool)]), expected);
        assert_eq!(types.count(), count);
        assert_eq!(
            types.spell(expected),
            "fn([int], fn(int) -> bool) -> [bool]"
        );
    }

    #[test]
    fn a_type_without_the_variable_is_unchanged() {
        let types = TyFactory::new();
        let [a, b, c] = ["A", "B", "C"].map(|name| types.variable(name));
        let generic = map_type(&types, a, b);
        assert_eq!(types.substitute(generic, &[(c, a)]), generic);
    }

    #[test]
    fn a_replacement_is_not_substituted_again() {
        let types = TyFactory::new();
        let [a, b] = ["A", "B"].map(|name| types.variable(name));
        let result = types.substitute(map_type(&types, a, b), &[(a, b), (b, types.list(a))]);
        assert_eq!(types.spell(result), "fn([B], fn(B) -> [A]) -> [[A]]");
    }

    #[test]
    fn the_order_of_parameters_tells_functions_apart() {
        let types = TyFactory::new();
        let [a, b] = ["A", "B"].map(|name| types.variable(name));
        assert_ne!(types.function(&[a, b], a), types.function(&[b, a], a));
    }
}
