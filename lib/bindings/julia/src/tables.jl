# Tables as named tuples of vectors, figures by name, and pictures that show.

# The table behind each living result, by its first column, for the calls that take a result back.
const TABLES = Base.Lockable(Tuple{WeakRef,Table}[])

function column(table::Table, name::String)
    values = something(table_column(table, name), Float64[])
    kind = table_column_type(table, name)
    kind == COLUMN_REAL && return values
    kind == COLUMN_WHOLE && return Int.(values)
    words = table_words(table, name)
    return [words[Int(index)+1] for index in values]
end

"A copy of a table, as a named tuple of vectors of `Float64`, `Int` or `String`."
function columns(table::Table)
    names = table_column_names(table)
    result = NamedTuple{Tuple(Symbol.(names))}(Tuple(Any[column(table, name) for name in names]))
    @lock TABLES begin
        filter!(entry -> !isnothing(entry[1].value), TABLES[])
        isempty(names) || push!(TABLES[], (WeakRef(getfield(result, 1)), table))
    end
    return result
end

as_table(table::Table; ignored...) = table
function as_table(result::NamedTuple; ignored...)
    tables = @lock TABLES [table for (key, table) in TABLES[] if key.value === first(result)]
    isempty(tables) || !isequal(columns(only(tables)), result) || return only(tables)
    throw(ArgumentError("this call takes a table only as GILoop returned it, not changed or copied"))
end

Base.keys(figures::Figures) = figures_names(figures)
Base.pairs(figures::Figures) = [name => figures[name] for name in keys(figures)]
Base.getindex(figures::Figures, name) =
    String(name) in keys(figures) ? figures_value(figures, name) : throw(KeyError(name))
Base.show(io::IO, figures::Figures) = join(io, ["$name = $value" for (name, value) in pairs(figures)], ", ")

function Base.show(io::IO, ::MIME"image/png", picture::Picture)
    mktempdir() do folder
        picture_write(picture, joinpath(folder, "picture.png"))
        write(io, read(joinpath(folder, "picture.png")))
    end
end
