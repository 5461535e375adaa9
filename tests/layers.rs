//! The imports between modules run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The core's layers, lowest first. A module imports only from earlier layers, and from itself.
const CORE_LAYERS: &[&[&str]] = &[
    &["base"],
    &["board", "expr", "bfile"],
    &["piece"],
    &["spec"],
    &["engine", "internal"],
    &["walk", "place", "mex"],
    &["settle"],
    &["run"],
    &["view", "explain"],
    &["check"],
    &["sweep"],
    &["catalogue"],
    &["program", "describe"],
];

/// A module's path within its crate, or a path as it is written in the code.
type Name = Vec<String>;

struct Module {
    file: PathBuf,
    /// The paths that its code names.
    imports: Vec<Name>,
    /// The paths of its `pub use` lines.
    exports: Vec<Name>,
}

/// The modules of one crate, without its tests.
#[derive(Default)]
struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(folder: impl AsRef<Path>) -> Self {
        let mut modules = Self::default();
        modules.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &[]);
        modules
    }

    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = match file.file_stem().unwrap().to_str().unwrap() {
                "tests" => continue,
                "lib" | "main" | "mod" => parent.to_vec(),
                stem => [parent, &[stem.to_owned()]].concat(),
            };
            if file.is_dir() {
                self.add_folder(&file, &name);
            } else if file.extension().is_some_and(|extension| extension == "rs") {
                self.0.insert(name, Module::read(file));
            }
        }
    }

    /// The module that defines what `path` means within `from`, unless another crate does.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Name> {
        let mut at = from.to_vec();
        for (depth, word) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(word)].concat();
            match word.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ if depth == 0 => return None,
                _ => {
                    let Module { exports, imports, .. } = &self.0[&at];
                    let mut named = exports.iter().chain(imports);
                    return match named.find(|other| other.last() == Some(word)) {
                        Some(other) if at != from => self.resolve(&at, other),
                        _ => Some(at),
                    };
                }
            }
        }
        Some(at)
    }

    /// The modules that `from` imports, directly or through others.
    fn reach(&self, from: &Name) -> BTreeSet<Name> {
        let (mut reached, mut next) = (BTreeSet::new(), Vec::from_iter(self.imports(from)));
        while let Some(name) = next.pop() {
            if reached.insert(name.clone()) {
                next.extend(self.imports(&name));
            }
        }
        reached
    }

    fn imports(&self, from: &Name) -> BTreeSet<Name> {
        self.0[from].imports.iter().filter_map(|path| self.resolve(from, path)).collect()
    }
}

impl Module {
    fn read(file: PathBuf) -> Self {
        let text = fs::read_to_string(&file).unwrap();
        let (mut imports, mut exports) = (Vec::new(), Vec::new());
        let code = text.split("mod tests {").next().unwrap().lines();
        let mut lines = code.filter_map(|line| line.trim().split("//").next());
        while let Some(line) = lines.next() {
            let is_public = |before: &str| before.starts_with("pub") && before.len() < 24;
            match line
                .split_once("use ")
                .filter(|(before, _)| before.is_empty() || is_public(before))
            {
                Some((before, tree)) => {
                    let mut tree = tree.to_owned();
                    while !tree.ends_with(';') {
                        tree.push_str(lines.next().unwrap());
                    }
                    let paths = if before.is_empty() { &mut imports } else { &mut exports };
                    paths.extend(expand(tree.trim_end_matches(';')));
                }
                None => {
                    // `pub(in path)` imports nothing.
                    let line = line
                        .strip_prefix("pub(in ")
                        .map_or(line, |rest| rest.split_once(')').map_or(rest, |(_, item)| item));
                    let words = line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
                    let own =
                        |word: &&str| word.starts_with("crate::") || word.starts_with("super::");
                    imports.extend(words.filter(own).flat_map(expand));
                }
            }
        }
        Self { file, imports, exports }
    }
}

/// Turns `a::{b, c::d}` into `a::b` and `a::c::d`.
fn expand(tree: &str) -> Vec<Name> {
    let (mut paths, mut path, mut open) = (Vec::new(), Name::new(), vec![0]);
    for part in tree.split_inclusive(['{', '}', ',']) {
        let words = part.trim_end_matches(['{', '}', ',']).split("::");
        path.extend(words.filter_map(|word| word.split_whitespace().next()).map(str::to_owned));
        if part.ends_with('{') {
            open.push(path.len());
            continue;
        }
        if path.len() > open[open.len() - 1] {
            paths.push(path.clone());
        }
        if part.ends_with('}') {
            open.pop();
        }
        path.truncate(open[open.len() - 1]);
    }
    paths
}

#[test]
fn the_core_imports_only_from_lower_layers() {
    let core = Crate::read("crates/core/src");
    let layer = |name: &Name| {
        let layer = CORE_LAYERS.iter().position(|layer| layer.contains(&name[0].as_str()));
        layer.unwrap_or_else(|| panic!("`{}` has no layer", name[0]))
    };
    let mut upward = Vec::new();
    for (from, module) in core.0.iter().filter(|(name, _)| !name.is_empty()) {
        for to in core.imports(from) {
            if to[0] != from[0] && layer(&to) >= layer(from) {
                upward.push(format!("{} imports {}", module.file.display(), to.join("::")));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn no_circle_of_imports_spans_folders() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let members = ["crates", "bindings"].into_iter().flat_map(|f| root.join(f).read_dir().unwrap());
    let mut circles = BTreeSet::new();
    for folder in members.map(|member| member.unwrap().path()).chain([root.to_owned()]) {
        let modules = Crate::read(folder.join("src"));
        let reach: BTreeMap<_, _> = modules.0.keys().map(|n| (n, modules.reach(n))).collect();
        for (name, reached) in &reach {
            let circle = reached.iter().filter(|other| reach[other].contains(*name));
            let files: Vec<PathBuf> = circle.map(|other| modules.0[other].file.clone()).collect();
            if files.iter().any(|file| file.parent() != files[0].parent()) {
                circles.insert(files);
            }
        }
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn an_import_is_followed_through_re_exports() {
    let name = |text: &str| text.split("::").map(str::to_owned).collect::<Name>();
    let imports = Crate::read("crates/core/src").imports(&name("run::rules"));
    assert!(imports.contains(&name("walk::rules")) && imports.contains(&name("base::error")));
}
