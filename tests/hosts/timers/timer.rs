//! As timer.c.

use giloop::{Context, DomainTable, Domains, Loops, Matrix, Options};
use std::time::Instant;

fn main() -> giloop::Result<()> {
    let (ctx, options) = (&mut Context::new(0)?, &Options::default());
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let ((job, path), mut start) = (line.split_once(' ').expect("a job and a map"), Instant::now());
        let map = Matrix::open(ctx, path, options)?;
        let table = match job {
            "loops" => Loops::call(ctx, None, &map, None, options)?.table(ctx)?,
            "domains" => Domains::call(ctx, None, &map, options)?.table(ctx, DomainTable::Domains)?,
            _ => {
                let pixels = map.pixels(ctx, 0, 10_000, 0, None, None)?;
                start = Instant::now();
                pixels.table(ctx)?
            }
        };
        let columns = table.columns();
        drop(map);
        println!("{} {}", start.elapsed().as_secs_f64(), columns.rows);
    }
    Ok(())
}
