//! Recognises types by how they are written, which is all that a macro can see.

use syn::ext::IdentExt;
use syn::{GenericArgument, Generics, Ident, PathArguments, PathSegment, Type};

const SCALARS: [&str; 14] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "bool",
    "char",
];

pub enum Spelling<'a> {
    /// An integer, `bool` or `char`.
    Scalar,
    /// `Id<T>` or `Interned<T>`.
    Handle,
    Float,
    Str,
    String,
    /// `Box<str>`, `Arc<str>` or `Rc<str>`.
    StrPointer,
    CowStr,
    Path,
    PathBuf,
    /// A reference, `Box`, `Arc`, `Rc` or `Cow` of a `Path` or a `PathBuf`.
    PathPointer,
    OsString,
    /// `Vec<T>` or `Box<[T]>`.
    List(&'a Type),
    Slice(&'a Type),
    Array(&'a Type),
    Option(&'a Type),
    Tuple(Vec<&'a Type>),
    Other,
}

impl<'a> Spelling<'a> {
    pub fn of(ty: &'a Type, generics: &Generics) -> Self {
        match ty {
            // `macro_rules` wraps a `$ty` in an invisible group.
            Type::Group(inner) => Self::of(&inner.elem, generics),
            Type::Paren(inner) => Self::of(&inner.elem, generics),
            Type::Array(array) => Self::Array(&array.elem),
            Type::Reference(it) if Self::of(&it.elem, generics).is_path() => Self::PathPointer,
            Type::Slice(slice) => Self::Slice(&slice.elem),
            Type::Tuple(tuple) => Self::Tuple(tuple.elems.iter().collect()),
            Type::Path(ty) if ty.qself.is_none() => Self::of_path(&ty.path, generics),
            _ => Self::Other,
        }
    }

    fn is_path(&self) -> bool {
        matches!(self, Self::Path | Self::PathBuf)
    }

    fn of_path(path: &'a syn::Path, generics: &Generics) -> Self {
        let mut segments = path.segments.iter().rev();
        let Some(last) = segments
            .next()
            .filter(|_| !starts_with_parameter(path, generics))
        else {
            return Self::Other;
        };
        // `heapless::String` is somebody else's; `string::String` is taken to be the standard one.
        let module = segments.next().map(|segment| &segment.ident);
        let is_in = |expected| module.is_none_or(|module| module == expected);
        let arguments = type_arguments(last);
        let is_bare = last.arguments.is_none();
        let is_standard_pointer = ["boxed", "sync", "rc", "borrow"].into_iter().any(is_in);
        let is_str = |ty| matches!(Self::of(ty, generics), Self::Str);

        match (last.ident.to_string().as_str(), &arguments[..]) {
            (name, []) if SCALARS.contains(&name) && is_in("primitive") => Self::Scalar,
            ("f32" | "f64", []) if is_in("primitive") => Self::Float,
            ("str", []) if is_in("primitive") => Self::Str,
            ("Id" | "Interned", [_]) => Self::Handle,
            ("String", []) if is_bare && is_in("string") => Self::String,
            ("Path", []) if is_bare && is_in("path") => Self::Path,
            ("Box" | "Arc" | "Rc" | "Cow", [inner])
                if is_standard_pointer && Self::of(inner, generics).is_path() =>
            {
                Self::PathPointer
            }
            ("PathBuf", []) if is_bare && is_in("path") => Self::PathBuf,
            ("OsString", []) if is_bare && is_in("ffi") => Self::OsString,
            ("Arc", [inner]) if is_in("sync") && is_str(inner) => Self::StrPointer,
            ("Rc", [inner]) if is_in("rc") && is_str(inner) => Self::StrPointer,
            ("Cow", [inner]) if is_in("borrow") && is_str(inner) => Self::CowStr,
            ("Box", [inner]) if is_in("boxed") => match Self::of(inner, generics) {
                Self::Str => Self::StrPointer,
                Self::Slice(item) => Self::List(item),
                _ => Self::Other,
            },
            ("Vec", [item]) if is_in("vec") => Self::List(item),
            ("Option", [inner]) if is_in("option") => Self::Option(inner),
            _ => Self::Other,
        }
    }
}

/// Whether `path` is a type parameter, or one of its associated types.
pub fn starts_with_parameter(path: &syn::Path, generics: &Generics) -> bool {
    let first = path
        .segments
        .first()
        .filter(|_| path.leading_colon.is_none());
    let is_first = |name: &Ident| first.is_some_and(|it| it.ident.unraw() == name.unraw());
    generics.type_params().any(|param| is_first(&param.ident))
}

/// The types that stand directly inside `ty`, other than in a function's signature.
pub fn inner_types(ty: &Type) -> Vec<&Type> {
    match ty {
        Type::Array(it) => vec![&it.elem],
        Type::Group(it) => vec![&it.elem],
        Type::Paren(it) => vec![&it.elem],
        Type::Reference(it) => vec![&it.elem],
        Type::Slice(it) => vec![&it.elem],
        Type::Tuple(it) => it.elems.iter().collect(),
        Type::Path(it) => it.path.segments.iter().flat_map(type_arguments).collect(),
        _ => Vec::new(),
    }
}

pub fn type_arguments(segment: &PathSegment) -> Vec<&Type> {
    match &segment.arguments {
        PathArguments::AngleBracketed(list) => list.args.iter().filter_map(as_type).collect(),
        _ => Vec::new(),
    }
}

fn as_type(argument: &GenericArgument) -> Option<&Type> {
    match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    }
}
