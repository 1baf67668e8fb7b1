"The commands of host.jl. They are a package so that Julia compiles them once, and not at every start."
module GILoopHost

using GILoop

const USAGE = """
usage: host.jl loops|domains MAP [OPTION=VALUE]...
       host.jl train MAP LABELS.bedpe OUT.giloop [OPTION=VALUE]..."""

"Prints at most one line a second."
mutable struct ProgressLines
    due::Float64
end

function (lines::ProgressLines)(stage, done, total)
    (total == 0 || time() < lines.due) && return
    lines.due = time() + 1
    note("$stage: $(100done ÷ total)%")
end

note(line) = write(stderr, line * "\n")

function print_table(table, names)
    columns = [getproperty(table, name) for name in names]
    text = IOBuffer()
    println(text, join(names, '\t'))
    for row in eachindex(columns[1]), column in columns
        print(text, column[row], column === columns[end] ? '\n' : '\t')
    end
    write(stdout, take!(text))
end

function parse_option(word)
    parts = split(word, '='; limit=2)
    length(parts) == 2 || throw(ArgumentError("$word is not OPTION=VALUE"))
    return Symbol(parts[1]) => String(parts[2])
end

function run_command(command, files, options)
    ctx = Context(; on_progress=ProgressLines(0), on_log=note)
    map = open_map(ctx, files[1]; options...)
    if command == "loops"
        print_table(loops(ctx, map; options...), [:chrom, :start1, :end1, :start2, :end2, :score])
    elseif command == "domains"
        print_table(domains(ctx, map; options...), [:chrom, :start, :end, :level, :score])
    else
        model = fine_tune(ctx, map, files[2]; options...) do (; epoch, loss)
            println("epoch $epoch: loss $loss")
        end
        save(ctx, model, files[3])
    end
end

function main(words::Vector{String})
    file_count = get(Dict("loops" => 1, "domains" => 1, "train" => 3), get(words, 1, ""), length(words))
    length(words) > file_count || (note(USAGE); return 2)
    Base.exit_on_sigint(false)
    try
        run_command(words[1], words[2:1+file_count], parse_option.(words[2+file_count:end]))
        return 0
    catch error
        error isa InterruptException && (note("cancelled"); return 130)
        note("error: " * sprint(showerror, error))
        return 1
    end
end

precompile(main, (Vector{String},))
precompile(ProgressLines(0), (String, Int, Int))

end
