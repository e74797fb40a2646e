//! CSS selectors, and whether an element matches one.

use resvg::usvg::roxmltree::Node;

use super::budget::Budget;

/// Tests that an element must all pass.
#[derive(Default)]
pub(super) struct Selector {
    pub tests: Vec<Test>,
    /// How many ids, classes and element names it counts as.
    pub specificity: [u32; 3],
}

pub(super) enum Test {
    Name(String),
    Attribute(AttributeTest),
    Root,
    Empty,
    Position(Position),
    AnyOf(Vec<Selector>),
    NoneOf(Vec<Selector>),
    /// One of these relatives matches what stands before a combinator.
    Relative(Relatives, Selector),
}

pub(super) struct AttributeTest {
    pub name: String,
    /// What stands before the `=`, as in `^=`. `None` for a plain `=`.
    pub operator: Option<char>,
    /// `None` if any value will do.
    pub value: Option<String>,
}

/// The element is number `step × n + offset` among its siblings, for some `n` from 0 up.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub step: i32,
    pub offset: i32,
    pub from_end: bool,
    /// Whether only siblings with the element's name count.
    pub of_type: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Relatives {
    Parent,
    Ancestors,
    PreviousSibling,
    EarlierSiblings,
}

impl Selector {
    /// The answer is meaningless if `steps` runs out, so the caller must check that.
    pub(super) fn matches(&self, element: Node, steps: &Budget) -> bool {
        // Relatives come first in a selector, and cost the most.
        self.tests.iter().rev().all(|test| steps.affords(1) && test.passes(element, steps))
    }

    /// A class or an id that every matching element has.
    pub(super) fn key(&self) -> Option<&str> {
        self.tests.iter().find_map(|test| match test {
            Test::Attribute(AttributeTest { name, operator, value }) => value
                .as_deref()
                .filter(|_| matches!((&**name, operator), ("class", Some('~')) | ("id", None))),
            _ => None,
        })
    }
}

impl Test {
    fn passes(&self, element: Node, steps: &Budget) -> bool {
        let any_of = |list: &[Selector]| list.iter().any(|it| it.matches(element, steps));
        match self {
            Self::Name(name) => element.tag_name().name() == name,
            Self::Attribute(test) => {
                let value = element.attribute(&*test.name);
                steps.affords(element.attributes().len() + value.map_or(0, str::len) / 16)
                    && value.is_some_and(|value| test.accepts(value))
            }
            Self::Root => element.parent_element().is_none(),
            Self::Empty => !element.has_children(),
            Self::Position(position) => position.holds(element, steps),
            Self::AnyOf(list) => any_of(list),
            Self::NoneOf(list) => !any_of(list),
            Self::Relative(relatives, selector) => {
                let (nodes, most) = match relatives {
                    Relatives::Parent => (element.ancestors(), 1),
                    Relatives::Ancestors => (element.ancestors(), usize::MAX),
                    Relatives::PreviousSibling => (element.prev_siblings(), 1),
                    Relatives::EarlierSiblings => (element.prev_siblings(), usize::MAX),
                };
                others(nodes, steps).take(most).any(|other| selector.matches(other, steps))
            }
        }
    }
}

impl AttributeTest {
    fn accepts(&self, found: &str) -> bool {
        let Some(wanted) = self.value.as_deref() else { return true };
        match self.operator {
            None => found == wanted,
            Some('~') => found.split(' ').any(|word| word == wanted),
            Some('|') => found
                .strip_prefix(wanted)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-')),
            _ if wanted.is_empty() => false,
            Some('^') => found.starts_with(wanted),
            Some('$') => found.ends_with(wanted),
            _ => found.contains(wanted),
        }
    }
}

impl Position {
    fn holds(self, element: Node, steps: &Budget) -> bool {
        let siblings =
            if self.from_end { element.next_siblings() } else { element.prev_siblings() };
        let counts = |other: &Node| !self.of_type || other.tag_name() == element.tag_name();
        // Counting can stop at the last number that could match, which keeps `:first-child` quick.
        let most = if self.step > 0 { usize::MAX } else { self.offset.max(0) as usize };
        let number = others(siblings, steps).filter(counts).take(most).count() as i64 + 1;
        let (step, past_offset) = (i64::from(self.step), number - i64::from(self.offset));
        past_offset == 0 || (past_offset.signum() == step.signum() && past_offset % step == 0)
    }
}

/// The elements among `nodes`, but for the first, which is the element that they are found from.
fn others<'a, 'input: 'a>(
    nodes: impl Iterator<Item = Node<'a, 'input>>,
    steps: &Budget,
) -> impl Iterator<Item = Node<'a, 'input>> {
    nodes.skip(1).take_while(|_| steps.affords(1)).filter(Node::is_element)
}
