# package.jl MAP LABELS HIC: what the Julia host's commands do not reach.
using GILoop, SparseArrays, Test

path, known, hic = ARGS
matrix = open_map(path)
expected = loops(matrix; chrom="chr2")

@testset verbose = true "GILoop" begin
    @testset "tables are named tuples of typed vectors" begin
        @test expected isa NamedTuple && length(expected.score) > 5
        @test (typeof(expected.chrom), typeof(expected.start1), typeof(expected.score)) ==
              (Vector{String}, Vector{Int}, Vector{Float64})
        empty = @test_logs (:warn, r"short") match_mode = :any loops(matrix; chrom="chrM")
        @test keys(empty) == keys(expected) && isempty(empty.score)
    end

    @testset "arrays go in and out" begin
        pixels = pixels_table(matrix_pixels(matrix, "chr2", 10_000, 0))
        square = sparse(pixels.row .+ 1, pixels.column .+ 1, pixels.value, 400, 400)
        for array in (square, Array(square)')
            @test isequal(loops(array; resolution=10_000, chrom="chr2"), expected)
        end
        band = matrix_band(matrix, "chr2", 10_000, 5)
        @test size(band.values) == (400, 5) && band.values[11, 4] == square[11, 14]
        prepared = preparation_new(browser_new(matrix; with_domains=false), "chr2")
        @test window_contacts(window_read(prepared, 0, 20_000, 100_000, 130_000)) == square[1:2, 11:13]
        @test_throws DimensionMismatch matrix_pixels(matrix, "chr2", 10_000, 0; divisors=[1.0])
        @test_throws InexactError matrix_from_arrays(["a"], [100], 10, [-1], [1], [1])
        @test_throws "chrZ" matrix_depth(matrix, "chrZ", 10_000)
    end

    @testset "tables go back in" begin
        @test loops_match(expected, known).metrics["precision"] == 1
        bedpe = (; chrom1=["a", "a"], start1=[0, 0], end1=[10, 10], chrom2=["b", "a"], start2=[0, 40], end2=[10, 50])
        @test labels_table(bedpe).right == [45]
        pileup = pileup_loops(matrix, expected)
        @test pileup_values(pileup)[11, 11] == pileup_figures(pileup)[:centre]
        hits = (; chrom=fill("chr2", 2), start=[505_000, 995_000], var"end"=[505_019, 995_019],
                score=[8, 8], strand=["+", "-"])
        with_motifs = loops(matrix; motifs=hits, chrom="chr2")
        @test (500_000, 1, -1) in zip(with_motifs.start1, with_motifs.strand1, with_motifs.strand2)
        strengths = quantify_loops([expected], [matrix, path]; map_names=["a", "b"])
        @test strengths.count_a == strengths.count_b
        @test_throws DimensionMismatch quantify_loops([expected], [matrix]; map_names=["a", "b"])
        (; curve) = loops_curve(expected, known)
        table_write(curve, "curve.tsv")
        @test countlines("curve.tsv") == length(curve.recall) + 1
        curve.recall[1] = -1
        @test_throws "not changed" table_write(curve, "curve.tsv")
    end

    @testset "a model trains through a patch set" begin
        model = loop_model_bundled()
        patches = patches_new(model)
        patches_add(patches, matrix; labels=expected, validation="none")
        epochs = Int[]
        loop_model_train(model, patches; on_epoch=each -> push!(epochs, each.epoch), epochs=2, epoch_steps=1, batch=1)
        @test epochs == [1, 2] && loops(matrix, model; chrom="chr2").score != expected.score
    end

    @testset "callbacks" begin
        context = Context(; on_progress=(_...) -> throw(DomainError(0)))
        @test_throws DomainError loops(context, matrix)
        context.on_progress = (_...) -> domains(context, matrix)
        @test_throws "its own context" loops(context, matrix)
        # The context is still usable, and a collection within a call frees nothing that the call holds.
        collections = 0
        context.on_progress = (_...) -> (collections += 1) <= 2 && GC.gc()
        @test isequal(loops(context, open_map(path); chrom="chr2"), expected) && collections > 0
    end

    isfile(hic) && @testset "the host supplies a .hic file's bytes" begin
        bytes = read(hic)
        supply(offset, size) = (offset == 0 && GC.gc(false); bytes[offset+1:offset+size])
        supplied = matrix_open_callbacks("remote.hic", supply, length(bytes))
        @test isequal(domains(supplied), domains(hic))
        @test_throws "remote.hic" matrix_open_callbacks("remote.hic", (_...) -> error("lost"), length(bytes))
    end
end
