use giloop::{
    Browser, Context, DomainTable, Domains, Epoch, Labels, Loops, Matrix, Options, Patches, Preparation, Ranges, Table,
};
use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const USAGE: &str = "usage: host loops|domains MAP [OPTION=VALUE]...
       host window MAP CHROM START END PREPARATION [OPTION=VALUE]...
       host train MAP LABELS.bedpe OUT.giloop [OPTION=VALUE]...";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn catch_ctrl_c() {
    const SIGINT: i32 = 2;
    extern "C" fn note(_: i32) {
        INTERRUPTED.store(true, Relaxed);
    }
    unsafe extern "C" {
        fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
    }
    unsafe { signal(SIGINT, note) };
}

/// Stands for a browser's range requests, and counts their bytes.
struct CountedFile {
    file: File,
    size: u64,
    bytes_read: AtomicU64,
}

impl CountedFile {
    fn open(path: &str) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { size: file.metadata()?.len(), file, bytes_read: AtomicU64::new(0) })
    }
}

impl Ranges for CountedFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_exact_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        self.bytes_read.fetch_add(bytes.len() as u64, Relaxed);
        self.file.read_exact_at(bytes, offset)
    }
}

fn reporting_context() -> giloop::Result<Context<'static>> {
    let (mut ctx, mut due) = (Context::new(0)?, Instant::now());
    ctx.on_log(|line| eprintln!("{line}"));
    ctx.on_progress(move |stage, done, total| {
        if INTERRUPTED.load(Relaxed) {
            return ControlFlow::Break(());
        }
        if total > 0 && Instant::now() >= due {
            due = Instant::now() + Duration::from_secs(1);
            eprintln!("{stage}: {}%", 100 * done / total);
        }
        ControlFlow::Continue(())
    });
    Ok(ctx)
}

fn print(table: Table, whole_numbers: &[&str]) -> Result<(), Box<dyn Error>> {
    let (table, mut out) = (table.columns(), BufWriter::new(io::stdout()));
    let columns = whole_numbers.iter().map(|name| table.wholes(name)).collect::<Result<Vec<_>, _>>()?;
    writeln!(out, "chrom\t{}\tscore", whole_numbers.join("\t"))?;
    for (row, (chrom, score)) in table.words("chrom")?.iter().zip(table.reals("score")?).enumerate() {
        write!(out, "{chrom}")?;
        columns.iter().try_for_each(|column| write!(out, "\t{}", column[row]))?;
        writeln!(out, "\t{score}")?;
    }
    Ok(out.flush()?)
}

fn print_loops(loops: Loops, ctx: &mut Context) -> Result<(), Box<dyn Error>> {
    print(loops.table(ctx)?, &["start1", "end1", "start2", "end2"])
}

fn print_domains(domains: Domains, ctx: &mut Context) -> Result<(), Box<dyn Error>> {
    print(domains.table(ctx, DomainTable::Domains)?, &["start", "end", "level"])
}

fn train(ctx: &mut Context, map: &Matrix, options: &Options, labels: &str, output: &str) -> giloop::Result<()> {
    let (labels, mut model) = (Labels::read(ctx, labels, options)?, giloop::loop_model_bundled(ctx)?);
    let mut patches = Patches::new(ctx, &model)?;
    patches.add(ctx, map, None, Some(&labels), options)?;
    let mut report = |Epoch { number, loss, .. }| {
        println!("epoch {number}: loss {loss:.6}");
        ControlFlow::Continue(())
    };
    giloop::loop_model_train(ctx, &mut model, &patches, Some(&mut report), options)?;
    model.save(ctx, output)
}

/// Prepares the chromosome unless that is saved, and prints the window's loops, domains and likeliest pixel.
fn show_window(ctx: &mut Context, map: &Matrix, options: &Options, words: &[&str]) -> Result<(), Box<dyn Error>> {
    let position = |word: &str| word.parse::<i64>().map_err(|_| format!("{word} is not a position in bp"));
    let (chrom, span, saved) =
        (map.find_chrom(ctx, words[0])?, position(words[1])?..position(words[2])?, Path::new(words[3]));
    let browser = Browser::new(ctx, map, options)?;
    let prepared = if saved.exists() {
        Preparation::load(ctx, &browser, saved)?
    } else {
        let prepared = browser.prepare(ctx, chrom)?;
        prepared.save(ctx, saved)?;
        prepared
    };
    if prepared.chrom() != chrom {
        return Err(format!("{} is of another chromosome", saved.display()).into());
    }
    let window = prepared.window(ctx, span.clone(), span.clone())?;
    print_loops(window.loops(ctx, options)?, ctx)?;
    print_domains(prepared.domains(ctx, span.start, span.end)?, ctx)?;
    let (probabilities, columns) = (window.probabilities(ctx)?, window.columns() as usize);
    let scored = probabilities.iter().enumerate().filter(|(_, probability)| !probability.is_nan());
    if let Some((index, probability)) = scored.max_by(|a, b| a.1.total_cmp(b.1)) {
        let start = |first: i64, bins: usize| (first + bins as i64) * i64::from(browser.resolution());
        let (down, across) =
            (start(window.first_row(), index / columns), start(window.first_column(), index % columns));
        writeln!(io::stdout(), "likeliest pixel\t{}\t{}\t{probability}", down.min(across), down.max(across))?;
    }
    Ok(())
}

fn run(command: &str, operands: &[&str], settings: &[&str]) -> Result<(), Box<dyn Error>> {
    let ctx = &mut reporting_context()?;
    let settings = settings.iter().map(|word| word.split_once('=').ok_or(format!("{word} is not OPTION=VALUE")));
    let options = &Options::new(ctx, &settings.collect::<Result<Vec<_>, _>>()?)?;
    let path = operands[0];
    let hic = path.ends_with(".hic").then(|| CountedFile::open(path));
    let hic = hic.transpose().map_err(|cause| format!("cannot open {path}: {cause}"))?;
    let map = &match &hic {
        Some(ranges) => Matrix::from_ranges(ctx, path, ranges, options)?,
        None => Matrix::open(ctx, path, options)?,
    };
    match command {
        "loops" => print_loops(Loops::call(ctx, None, map, None, options)?, ctx)?,
        "domains" => print_domains(Domains::call(ctx, None, map, options)?, ctx)?,
        "window" => show_window(ctx, map, options, &operands[1..])?,
        _ => train(ctx, map, options, operands[1], operands[2])?,
    }
    if let Some(hic) = &hic {
        eprintln!("supplied {} bytes of a file of {}", hic.bytes_read.load(Relaxed), hic.size);
    }
    Ok(())
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let words: Vec<&str> = match words.iter().map(|word| word.to_str().ok_or(word)).collect() {
        Ok(words) => words,
        Err(word) => {
            eprintln!("error: {word:?} is not UTF-8");
            return ExitCode::FAILURE;
        }
    };
    let first_option = match words[..] {
        ["loops" | "domains", _, ..] => 2,
        ["window", _, _, _, _, _, ..] => 6,
        ["train", _, _, _, ..] => 4,
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    catch_ctrl_c();
    let (status, last_line) = match run(words[0], &words[1..first_option], &words[first_option..]) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(error) => match error.downcast_ref::<giloop::Error>() {
            Some(error) if error.is_cancelled() => (130, "cancelled".into()),
            _ => (1, format!("error: {error}")),
        },
    };
    eprintln!("{last_line}");
    ExitCode::from(status)
}
