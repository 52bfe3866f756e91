package org.stepgrad.engine.formula;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stepgrad.engine.tensor.Broadcasting;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Selection;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.engine.tensor.Subscript;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Spelling;
import org.stepgrad.spi.notation.Latex;

/** The subscripts of {@code x[…]} for one shape, and the terms that read and write through them. */
public final class Index {
    private static final String SCATTER =
            "scatter(values, at, shape) = np.bincount(np.ravel(np.arange(math.prod(shape)).reshape(shape)[at]), np.ravel(values), math.prod(shape)).reshape(shape)";
    private static final String REPLACE =
            "replace(array, at, values) = np.where(scatter(np.ones_like(array[at]), at, np.shape(array)) > 0, scatter(np.broadcast_to(values, np.shape(array[at])), at, np.shape(array)), array)";
    private static final Operator PLAIN_PICK = picking("", "$at", "$at", "$at");

    private final Shape source;
    private final List<Subscript> subscripts;
    private final List<Term> lookups;
    private final Selection selection;

    /** Spells an operator from the subscripts' text in plain notation, LaTeX and NumPy. */
    @FunctionalInterface
    private interface Speller {
        Operator spell(String suffix, String plain, String latex, String numpy);
    }

    /** An index whose {@link Subscript.Lookup}s get their values from some terms, in order. */
    public Index(Shape source, List<Subscript> subscripts, List<Term> lookups) {
        this.source = source;
        this.subscripts = subscripts;
        this.lookups = lookups;
        this.selection = new Selection(source, subscripts);
    }

    /** {@code term[subscripts]} with no lookups. */
    public static Term pick(Term term, List<Subscript> subscripts) {
        return new Index(term.shape(), subscripts, List.of()).pick(term);
    }

    /** Puts back, at length 1, the axes that a reduction dropped, where broadcasting needs them: {@code g[:, None]}. */
    public static Term aligned(Term reduced, Lanes lanes) {
        int rank = lanes.kept().rank();
        if (reduced.rank() == rank || lanes.areLeading()) {
            return reduced;
        }
        return pick(
                reduced,
                IntStream.range(0, rank)
                        .<Subscript>mapToObj(
                                axis -> lanes.runsAlong(axis) ? Subscript.Filler.NEW_AXIS : Subscript.Range.ALL)
                        .toList());
    }

    public Shape shape() {
        return selection.shape();
    }

    public Term pick(Term term) {
        return apply(
                lookups.isEmpty() ? (suffix, plain, latex, numpy) -> PLAIN_PICK : Index::picking,
                shape(),
                values -> values[0].gathered(selection.positions(values, 1), shape()),
                term);
    }

    private static Operator picking(String suffix, String plain, String latex, String numpy) {
        return Written.symbol("index" + suffix, "$0[" + plain + "]", Spelling.ATOM, Spelling.ATOM, Spelling.ENCLOSED)
                .latex("$0[" + latex + "]")
                .numpy("$0[" + numpy + "]")
                .operator();
    }

    /** The reverse of picking: zeros of the source's shape, with the values added where they would be picked from. */
    public Term scatter(Term values) {
        return apply(
                        (suffix, plain, latex, numpy) -> Written.call(
                                        "scatter" + suffix, "scatter($0, at=[" + plain + "])")
                                .latex("\\operatorname{scatter}\\!\\left($0, \\mathrm{at}{=}[" + latex + "]\\right)")
                                .numpyCall("scatter($0, np.s_[" + numpy + "], $shape)", SCATTER)
                                .defined(
                                        "scatter(g, at) starts from zeros z, then z[at] += g; a repeated index adds up",
                                        "scatter(g, at) starts from zeros z, then z[at] += g; a repeated index adds up",
                                        "\\operatorname{scatter}(g, \\mathrm{at})_i = \\sum_{k:\\, \\mathrm{at}_k = i} g_k")
                                .operator(),
                        source,
                        arrays -> arrays[0].scattered(selection.positions(arrays, 1), source),
                        values)
                .with("shape", source);
    }

    /** A copy of {@code term} in which the picked elements are {@code values}. */
    public Term replace(Term term, Term values) {
        if (!shape().equals(shape().commonWith(values.shape()))) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "A value of shape " + values.shape() + " does not fit a place of shape " + shape() + ".");
        }
        return apply(
                        (suffix, plain, latex, numpy) -> Written.call(
                                        "replace" + suffix, "replace($0, at=[" + plain + "], by=$1)")
                                .latex("\\operatorname{replace}\\!\\left($0, \\mathrm{at}{=}[" + latex
                                        + "], \\mathrm{by}{=}$1\\right)")
                                .numpyCall("replace($0, np.s_[" + numpy + "], $1)", SCATTER, REPLACE)
                                .defined(
                                        "replace(m, at, by) is a copy of m with m[at] = by",
                                        "replace(m, at, by) is a copy of m with m[at] = by",
                                        "\\operatorname{replace}(m, \\mathrm{at}, \\mathrm{by}) \\text{ is a copy of } m \\text{ with } m[\\mathrm{at}] = \\mathrm{by}")
                                .operator(),
                        source,
                        this::replaced,
                        term,
                        values)
                .costing(1 + shape().size() / source.size());
    }

    private NdArray replaced(NdArray[] arguments) {
        if (shape().size() > source.size()) {
            throw assignedTwice();
        }
        int[] positions = selection.positions(arguments, 2);
        NdArray values = Broadcasting.stretch(arguments[1], shape());
        double[] copy = arguments[0].elements().clone();
        BitSet written = new BitSet();
        for (int i = 0; i < positions.length; i++) {
            if (written.get(positions[i])) {
                throw assignedTwice();
            }
            written.set(positions[i]);
            copy[positions[i]] = values.get(i);
        }
        return new NdArray(source, copy);
    }

    private static Refusal assignedTwice() {
        return new Refusal(
                Refusal.INVALID_ARGUMENT, "This assigns to the same element twice. Name each position once.");
    }

    /** Fixed subscripts are an attribute. With lookups among them, the arrangement belongs to the spelling. */
    private Term.Application apply(Speller speller, Shape shape, Term.Kernel kernel, Term... first) {
        List<Term> arguments =
                Stream.concat(Arrays.stream(first), lookups.stream()).toList();
        String plain = text(first.length, "%s", Subscript::text);
        if (lookups.isEmpty()) {
            return Term.apply(speller.spell("", "$at", "$at", "$at"), shape, kernel, arguments)
                    .with("at", plain);
        }
        Operator operator = speller.spell(
                "[" + plain + "]",
                plain,
                text(first.length, "%s", item -> Latex.code(item.text())),
                text(first.length, "np.int64(%s)", Subscript::text));
        return Term.apply(operator, shape, kernel, arguments);
    }

    private String text(int firstLookup, String lookupForm, Function<Subscript, String> fixed) {
        StringJoiner text = new StringJoiner(", ").setEmptyValue("...");
        int argument = firstLookup;
        for (Subscript item : subscripts) {
            text.add(item instanceof Subscript.Lookup ? lookupForm.replace("%s", "$" + argument++) : fixed.apply(item));
        }
        return text.toString();
    }
}
