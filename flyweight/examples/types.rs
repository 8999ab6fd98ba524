//! A compiler's types, hash-consed: each distinct type exists once, so comparing two of any depth
//! is comparing two 4-byte ids.
//!
//! Run it with `cargo run -p flyweight --example types`.

use std::io::{self, Write};

use flyweight::{Flyweight, Id, SlicePool};

#[derive(Flyweight)]
enum Ty {
    Int,
    Bool,
    Variable(String),
    List(Id<Ty>),
    Function {
        parameters: Id<[Id<Ty>]>,
        result: Id<Ty>,
    },
}

#[derive(Default)]
struct Types {
    all: TyFactory,
    /// Functions with the same parameters share one list of them.
    parameter_lists: SlicePool<[Id<Ty>]>,
}

impl Types {
    fn get(&self, key: TyKey<'_>) -> Id<Ty> {
        self.all.get(key).to_id()
    }

    fn variable(&self, name: &str) -> Id<Ty> {
        self.get(TyKey::Variable(name))
    }

    fn list(&self, item: Id<Ty>) -> Id<Ty> {
        self.get(TyKey::List(item))
    }

    fn function(&self, parameters: &[Id<Ty>], result: Id<Ty>) -> Id<Ty> {
        let parameters = self.parameter_lists.intern(parameters).to_id();
        self.get(TyKey::Function { parameters, result })
    }

    /// `ty` with each type on the left of a binding replaced, all at once, by that on its right.
    fn substitute(&self, ty: Id<Ty>, bindings: &[(Id<Ty>, Id<Ty>)]) -> Id<Ty> {
        if let Some(&(_, replacement)) = bindings.iter().find(|(bound, _)| *bound == ty) {
            return replacement;
        }
        let substitute = |&part| self.substitute(part, bindings);
        // Values never move, so this borrow stays good while the recursion creates more types.
        match &self.all[ty] {
            Ty::Int | Ty::Bool | Ty::Variable(_) => ty,
            Ty::List(item) => self.list(substitute(item)),
            Ty::Function { parameters, result } => {
                let parameters = self.parameter_lists[*parameters].iter();
                let parameters: Vec<_> = parameters.map(substitute).collect();
                self.function(&parameters, substitute(result))
            }
        }
    }

    fn spell(&self, ty: Id<Ty>) -> String {
        match &self.all[ty] {
            Ty::Int => "int".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Variable(name) => name.clone(),
            Ty::List(item) => format!("[{}]", self.spell(*item)),
            Ty::Function { parameters, result } => {
                let parameters = self.parameter_lists[*parameters].iter();
                let parameters: Vec<_> = parameters.map(|&ty| self.spell(ty)).collect();
                format!("fn({}) -> {}", parameters.join(", "), self.spell(*result))
            }
        }
    }
}

/// The type of `map`: `fn([from], fn(from) -> to) -> [to]`.
fn map_type(types: &Types, from: Id<Ty>, to: Id<Ty>) -> Id<Ty> {
    let parameters = [types.list(from), types.function(&[from], to)];
    types.function(&parameters, types.list(to))
}

fn demonstrate(out: &mut impl Write) -> io::Result<()> {
    let types = Types::default();
    let [int, bool] = [TyKey::Int, TyKey::Bool].map(|key| types.get(key));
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
    writeln!(out, "\nThe {} types that exist:", types.all.count())?;
    for ty in types.all.ids() {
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
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn substitution_finds_the_type_that_was_written_out() {
        let types = Types::default();
        let [int, bool] = [TyKey::Int, TyKey::Bool].map(|key| types.get(key));
        let [a, b] = ["A", "B"].map(|name| types.variable(name));
        let generic = map_type(&types, a, b);
        let expected = map_type(&types, int, bool);
        let count = types.all.count();

        assert_eq!(types.substitute(generic, &[(a, int), (b, bool)]), expected);
        assert_eq!(types.all.count(), count);
        assert_eq!(
            types.spell(expected),
            "fn([int], fn(int) -> bool) -> [bool]"
        );
    }

    #[test]
    fn a_type_without_the_variable_is_unchanged() {
        let types = Types::default();
        let [a, b, c] = ["A", "B", "C"].map(|name| types.variable(name));
        let generic = map_type(&types, a, b);
        assert_eq!(types.substitute(generic, &[(c, a)]), generic);
    }

    #[test]
    fn a_replacement_is_not_substituted_again() {
        let types = Types::default();
        let [a, b] = ["A", "B"].map(|name| types.variable(name));
        let result = types.substitute(map_type(&types, a, b), &[(a, b), (b, types.list(a))]);
        assert_eq!(types.spell(result), "fn([B], fn(B) -> [A]) -> [[A]]");
    }

    #[test]
    fn the_order_of_parameters_tells_functions_apart() {
        let types = Types::default();
        let [a, b] = ["A", "B"].map(|name| types.variable(name));
        assert_ne!(types.function(&[a, b], a), types.function(&[b, a], a));
    }

    #[test]
    fn types_and_lists_get_the_ids_that_plain_maps_give() {
        /// Numbers the keys from 1 as they first appear.
        fn number<K: std::hash::Hash + Eq>(map: &mut HashMap<K, usize>, key: K) -> usize {
            let next = map.len() + 1;
            *map.entry(key).or_insert(next)
        }

        let types = Types::default();
        let mut known = vec![types.get(TyKey::Int), types.get(TyKey::Bool)];
        // The first two types are no functions, and no function has the result `None`.
        let mut plain_types = HashMap::from([((1, None), 1), ((2, None), 2)]);
        let mut plain_lists = HashMap::new();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let count = random.usize(..7);
            let mut pick = || known[random.usize(..known.len().min(5))];
            let parameters: Vec<_> = (0..count).map(|_| pick()).collect();
            let result = pick();

            let ty = types.function(&parameters, result);
            let list = types.parameter_lists.id_of(&parameters).unwrap();
            let plain_list = number(&mut plain_lists, parameters);
            assert_eq!(list.get() as usize, plain_list);
            assert_eq!(
                ty.get() as usize,
                number(&mut plain_types, (plain_list, Some(result)))
            );
            known.push(ty);
        }
        assert_eq!(types.parameter_lists.len(), plain_lists.len());
        // Some functions shared a list, and some were asked for again.
        assert!(1000 < plain_lists.len() && plain_lists.len() < plain_types.len() - 2);
        assert!(plain_types.len() < known.len());
    }
}
