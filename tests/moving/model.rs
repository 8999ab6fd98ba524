//! Random graphs, against plain trees that hold no ids.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use flyweight::{HasIds, Id, IdMap, Pools};

use crate::program::{Expr, Program, Ty};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tree {
    Name(String),
    Int,
    Named(Box<Tree>),
    List(Box<Tree>),
    Array(Box<Tree>, Box<Tree>),
    Number(u8),
    SizeOf(Box<Tree>),
    Call(Box<Tree>, Vec<Tree>),
}

/// There are so few leaves that trees share most of their branches.
impl Tree {
    fn any(rng: &mut Rng) -> Self {
        *[Self::ty, Self::expr][rng.usize(..2)](rng, 4)
    }

    fn name(rng: &mut Rng) -> Box<Self> {
        // Some fit a pool's cell, and some do not.
        Box::new(Self::Name("name".repeat(rng.usize(..8))))
    }

    fn ty(rng: &mut Rng, depth: u8) -> Box<Self> {
        Box::new(match rng.u8(..if depth == 0 { 2 } else { 5 }) {
            0 => Self::Int,
            1 => Self::Named(Self::name(rng)),
            2 => Self::List(Self::ty(rng, depth - 1)),
            _ => Self::Array(Self::ty(rng, depth - 1), Self::expr(rng, depth - 1)),
        })
    }

    fn expr(rng: &mut Rng, depth: u8) -> Box<Self> {
        Box::new(match rng.u8(..if depth == 0 { 1 } else { 4 }) {
            0 => Self::Number(rng.u8(..3)),
            1 => {
                let arguments = (0..rng.u8(..3)).map(|_| *Self::expr(rng, depth - 1));
                let arguments = arguments.collect();
                Self::Call(Self::name(rng), arguments)
            }
            _ => Self::SizeOf(Self::ty(rng, depth - 1)),
        })
    }

    /// Adds this tree and all its branches.
    fn add_to(&self, all: &mut BTreeSet<Self>) {
        all.insert(self.clone());
        let branches = match self {
            Self::Name(_) | Self::Int | Self::Number(_) => vec![],
            Self::Named(only) | Self::List(only) | Self::SizeOf(only) => vec![&**only],
            Self::Array(item, len) => vec![&**item, len],
            Self::Call(name, arguments) => arguments.iter().chain([&**name]).collect(),
        };
        branches.into_iter().for_each(|branch| branch.add_to(all));
    }
}

#[derive(HasIds, Clone, Copy, Debug, PartialEq)]
enum Node {
    Name(Id<str>),
    Ty(Id<Ty>),
    Expr(Id<Expr>),
}

/// Interns a tree, which must be of this kind.
macro_rules! intern_as {
    ($kind:ident, $program:expr, $tree:expr) => {
        match intern($program, $tree) {
            Node::$kind(id) => id,
            other => unreachable!("{other:?}"),
        }
    };
}

fn intern(program: &Program, tree: &Tree) -> Node {
    let name = |tree| intern_as!(Name, program, tree);
    let ty = |tree| intern_as!(Ty, program, tree);
    let expr = |tree| intern_as!(Expr, program, tree);
    let new_ty = |it| Node::Ty(program.ty(it));
    let new_expr = |it| Node::Expr(program.expr(it));
    match tree {
        Tree::Name(text) => Node::Name(program.name(text)),
        Tree::Int => new_ty(Ty::Int),
        Tree::Named(text) => new_ty(Ty::Named(name(text))),
        Tree::List(item) => new_ty(Ty::List(ty(item))),
        Tree::Array(item, len) => new_ty(Ty::Array(ty(item), expr(len))),
        Tree::Number(number) => new_expr(Expr::Number(*number)),
        Tree::SizeOf(of) => new_expr(Expr::SizeOf(ty(of))),
        Tree::Call(text, all) => new_expr(Expr::Call(name(text), all.iter().map(expr).collect())),
    }
}

fn intern_all(program: &Program, trees: &[Tree]) -> Vec<Node> {
    trees.iter().map(|tree| intern(program, tree)).collect()
}

fn spell(program: &Program, node: Node) -> Tree {
    let branch = |node| Box::new(spell(program, node));
    match node {
        Node::Name(id) => Tree::Name(program.names[id].to_owned()),
        Node::Ty(id) => match program.types[id] {
            Ty::Int => Tree::Int,
            Ty::Named(name) => Tree::Named(branch(Node::Name(name))),
            Ty::List(item) => Tree::List(branch(Node::Ty(item))),
            Ty::Array(item, len) => Tree::Array(branch(Node::Ty(item)), branch(Node::Expr(len))),
        },
        Node::Expr(id) => match &program.exprs[id] {
            Expr::Number(number) => Tree::Number(*number),
            Expr::SizeOf(of) => Tree::SizeOf(branch(Node::Ty(*of))),
            Expr::Call(name, arguments) => {
                let arguments = arguments.iter().map(|&it| *branch(Node::Expr(it)));
                Tree::Call(branch(Node::Name(*name)), arguments.collect())
            }
        },
    }
}

/// Each factory's values in order.
fn nodes(program: &Program) -> Vec<Node> {
    let names = program.names.ids().map(Node::Name);
    let types = program.types.ids().map(Node::Ty);
    let exprs = program.exprs.ids().map(Node::Expr);
    names.chain(types).chain(exprs).collect()
}

fn spell_all(program: &Program, nodes: &[Node]) -> Vec<Tree> {
    nodes.iter().map(|&node| spell(program, node)).collect()
}

fn trees(rng: &mut Rng) -> Vec<Tree> {
    (0..rng.usize(..40)).map(|_| Tree::any(rng)).collect()
}

/// The order of the fields decides which pool a merge begins with.
fn merge_in_any_order(rng: &mut Rng, ours: &mut Program, theirs: &mut Program, roots: &mut [Node]) {
    #[derive(Pools)]
    struct Ordered<A, B, C>(#[pool] A, #[pool] B, #[pool] C);

    macro_rules! merge_by {
        ($($field:ident),*) => {
            Ordered($(&mut ours.$field),*).merge(&mut Ordered($(&mut theirs.$field),*), roots)
        };
    }
    let outcome = match rng.u8(..6) {
        0 => merge_by!(names, types, exprs),
        1 => merge_by!(names, exprs, types),
        2 => merge_by!(types, names, exprs),
        3 => merge_by!(types, exprs, names),
        4 => merge_by!(exprs, names, types),
        _ => merge_by!(exprs, types, names),
    };
    outcome.unwrap();
}

#[test]
fn parts_merged_in_order_get_exactly_the_ids_of_one_pass() {
    let mut rng = Rng::with_seed(1);
    let mut moved_roots = 0;
    for _ in 0..300 {
        let trees = trees(&mut rng);
        let one_pass = Program::default();
        let expected = intern_all(&one_pass, &trees);

        let mut merged = Program::default();
        let mut roots = Vec::new();
        while roots.len() < trees.len() {
            let rest = &trees[roots.len()..];
            let mut part = Program::default();
            let before = intern_all(&part, &rest[..rng.usize(..=rest.len().min(12))]);
            let mut after = before.clone();
            merge_in_any_order(&mut rng, &mut merged, &mut part, &mut after);
            assert_eq!(part.lens(), [0; 3]);
            moved_roots += usize::from(before != after);
            roots.extend(after);
        }
        assert_eq!((&roots, merged.dump()), (&expected, one_pass.dump()));
        assert_eq!(spell_all(&merged, &roots), trees);
    }
    assert!(moved_roots > 300, "{moved_roots}");
}

#[test]
fn a_sweep_leaves_what_the_roots_spell_in_its_order_and_nothing_else() {
    let mut rng = Rng::with_seed(2);
    let mut dropped = 0;
    for _ in 0..100 {
        let mut program = Program::default();
        let mut kept = Vec::new();
        let mut roots = Vec::new();
        for _edit in 0..3 {
            for tree in trees(&mut rng) {
                let root = intern(&program, &tree);
                if rng.u8(..4) == 0 {
                    kept.push(tree);
                    roots.push(root);
                }
            }
            let mut live = BTreeSet::new();
            kept.iter().for_each(|tree| tree.add_to(&mut live));
            let old_nodes = nodes(&program);
            let mut expected = spell_all(&program, &old_nodes);

            let moved = program.sweep(&mut roots).unwrap();

            assert_eq!(spell_all(&program, &roots), kept);
            for (old, tree) in old_nodes.into_iter().zip(&expected) {
                let new = match old {
                    Node::Name(id) => moved.get(id).map(Node::Name),
                    Node::Ty(id) => moved.get(id).map(Node::Ty),
                    Node::Expr(id) => moved.get(id).map(Node::Expr),
                };
                assert_eq!(new, live.get(tree).map(|tree| intern(&program, tree)));
                dropped += usize::from(new.is_none());
            }
            expected.retain(|tree| live.contains(tree));
            assert_eq!(spell_all(&program, &nodes(&program)), expected);
        }
    }
    assert!(dropped > 1000, "{dropped}");
}

#[test]
fn an_entry_of_nested_side_tables_counts_while_all_its_keys_live() {
    let mut rng = Rng::with_seed(3);
    let mut longest_wait = 0;
    for _ in 0..500 {
        let mut program = Program::default();
        let mut model = BTreeMap::<_, BTreeMap<_, _>>::new();
        let mut table = IdMap::<Ty, IdMap<Expr, Node>>::new();
        for _ in 0..40 {
            let outer = *Tree::ty(&mut rng, 1);
            let inner = *Tree::expr(&mut rng, 1);
            let entry = Tree::any(&mut rng);
            let row = table.get_or_insert_with(intern_as!(Ty, &program, &outer), IdMap::new);
            row.insert(intern_as!(Expr, &program, &inner), intern(&program, &entry));
            model.entry(outer).or_default().insert(inner, entry);
        }
        let root = Tree::any(&mut rng);
        let mut live = BTreeSet::new();
        root.add_to(&mut live);
        for round in 0.. {
            let known = live.clone();
            let rows = model.iter().filter(|(key, _)| known.contains(key));
            let entries = rows.flat_map(|(_, row)| row);
            (entries.filter(|(key, _)| known.contains(key))).for_each(|it| it.1.add_to(&mut live));
            if live == known {
                longest_wait = longest_wait.max(round);
                break;
            }
        }
        model.retain(|key, row| {
            row.retain(|key, _| live.contains(key));
            live.contains(key)
        });

        let mut root = intern(&program, &root);
        match rng.bool() {
            true => program.sweep(&mut (&mut table, &mut root)).unwrap(),
            false => program.sweep(&mut (&mut root, &mut table)).unwrap(),
        };

        let spelled = |node| spell(&program, node);
        assert_eq!(live, nodes(&program).into_iter().map(spelled).collect());
        let rows = table.into_iter().map(|(key, row)| {
            let row = row.into_iter();
            let row = row.map(|(key, entry)| (spelled(Node::Expr(key)), spelled(entry)));
            (spelled(Node::Ty(key)), row.collect())
        });
        assert_eq!(model, rows.collect());
    }
    assert!(longest_wait >= 4, "{longest_wait}");
}
