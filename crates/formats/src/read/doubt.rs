//! The error for a text with two readings, and the names that raise one.

use std::fmt::Display;

use crate::error::{Error, ErrorExt};
use crate::wording::{Phrase, Setting, SettingExt, clipped, phrase};

/// `question` follows "cannot tell".
pub(super) fn unclear(question: impl Display, help: impl Into<Phrase>) -> Error {
    Error::invalid(format!("cannot tell {question}")).with_help(help)
}

/// The help that offers a setting's two values.
pub(super) fn either(setting: Setting, one: impl ToString, other: impl ToString) -> Phrase {
    phrase!["say so with ", setting.with(one), " or ", setting.with(other)]
}

/// What people write above a column of labels.
const CORNERS: &str =
    "#,button,cell,id,index,label,lamp,lever,light,name,no,node,row,switch,unnamed: 0,vertex";
/// What a sheet calls a row or a column that says something of the others.
const SUMMARIES: &str = "cost,costs,count,gesamt,index,pressed,price,somme,sum,suma,summe,total,totale,totals,\
                         unnamed,weight,итого,合計,合计,总计";
/// What people call a board, or a note on it.
const BOARDS: &str = "after,board,current,desired,goal,initial,lights,lit,max,note,now,output,solution,start,state,states,target";
/// The words of a line's name, if it lists or counts the parts of a puzzle, or numbers the puzzle.
const PARTS: &str = "bulbs,buttons,cells,columns,dials,edges,lamps,level,levers,lights,nodes,par,puzzle,rows,\
                     switches,tiles,vertexes,vertices";
const FILLERS: &str = "count,list,n,names,num,number,of,the,total";
/// What a title calls each of the lists in one file.
const LISTS: &str = "case,example,graph,instance,network,puzzle,sample,test,testcase";

fn is_among(list: &str, word: &str) -> bool {
    list.split(',').any(|listed| listed == word)
}

fn words(name: &str) -> Vec<String> {
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

pub(super) fn is_corner(name: &str) -> bool {
    name.is_ascii() && is_among(CORNERS, &name.to_ascii_lowercase())
}

pub(super) fn is_summary(name: &str) -> bool {
    words(name).iter().any(|word| is_among(SUMMARIES, word))
}

pub(super) fn is_board(name: &str) -> bool {
    matches!(&words(name)[..], [word] | [word, _] if is_among(BOARDS, word))
}

/// Whether a line of this name declares cells or buttons, as `Lamps: 1 2 3` does.
pub(super) fn is_declaration(name: &str) -> bool {
    let mut words = words(name);
    words.retain(|word| !is_among(FILLERS, word));
    matches!(&words[..], [word] if is_among(PARTS, word))
}

/// Whether a title or a comment starts another list, as `Graph 2` and `# second case` do.
pub(super) fn starts_list(line: &str) -> bool {
    let is_mark = |word: &str| word.len() == 1 || word.parse::<u64>().is_ok();
    match &words(line)[..] {
        [word] => {
            word.ends_with(|c: char| c.is_ascii_digit())
                && is_among(LISTS, word.trim_end_matches(char::is_numeric))
        }
        [first, second, ..] if is_among(LISTS, second) => is_among("another,new,next,second,test", first),
        [first, second, ..] => is_among(LISTS, first) && is_mark(second),
        [] => false,
    }
}

/// The error for a row or a column that is named as if it held no `values`.
pub(super) fn odd_name(name: &str, values: &str) -> Error {
    let question = format!("whether {:?} holds {values}, or totals or other notes", clipped(name));
    unclear(question, "remove it, or name it as the others are")
}
