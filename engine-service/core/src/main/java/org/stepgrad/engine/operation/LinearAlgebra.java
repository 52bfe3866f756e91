package org.stepgrad.engine.operation;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.stepgrad.engine.formula.Algebra;
import org.stepgrad.engine.formula.Index;
import org.stepgrad.engine.formula.Matrices;
import org.stepgrad.engine.formula.Reducer;
import org.stepgrad.engine.formula.Term;
import org.stepgrad.engine.formula.Written;
import org.stepgrad.engine.tensor.LaneFunctions;
import org.stepgrad.engine.tensor.Lanes;
import org.stepgrad.engine.tensor.NdArray;
import org.stepgrad.engine.tensor.Shape;
import org.stepgrad.engine.tensor.SquareMatrices;
import org.stepgrad.engine.tensor.Subscript;
import org.stepgrad.spi.Refusal;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Spelling;

/** Products, transposes and functions of square matrices. */
final class LinearAlgebra {
    private static final String SQUARE = "A=[[2, 1], [5, 4]]";
    private static final String SINGULAR = "the matrix has no inverse";
    private static final Operator PERMUTE =
            Written.call("permute", "transpose($0, $axes)").operator();
    private static final Operator TRACE = Written.call("trace", "tr($0)")
            .code("trace($0)")
            .numpy("np.trace($0)")
            .operator();
    private static final Operator IDENTITY =
            Written.call("eye", "eye($size)").mathbook("I").latex("I").operator();
    private static final Operator INVERSE = Written.call("inv", "inv($0)")
            .in(Notation.LATEX, "{$0}^{-1}", Spelling.POWER, Spelling.ATOM)
            .numpy("np.linalg.inv($0)")
            .operator();
    private static final Operator DETERMINANT =
            Written.call("det", "det($0)").numpy("np.linalg.det($0)").operator();
    private static final Operator SOLVE = Written.call("solve", "solve($0, $1)")
            .numpy("np.linalg.solve($0, $1)")
            .defined(
                    "solve(A, b) is the x with A x = b",
                    "solve(A, b) is the x with A @ x == b",
                    "\\operatorname{solve}(A, b) = A^{-1} b")
            .operator();
    private static final Operator COFACTORS = Written.call("cofactors", "cofactors($0)")
            .numpyCall(
                    "cofactors($0)",
                    "without_each(n) = np.arange(n - 1) + (np.arange(n - 1) >= np.arange(n)[:, None])",
                    "minors(A, kept) = np.linalg.det(A[..., kept[:, None, :, None], kept[None, :, None, :]])",
                    "checkerboard(n) = (-1.0) ** (np.arange(n)[:, None] + np.arange(n))",
                    "cofactors(A) = checkerboard(np.shape(A)[-1]) * minors(A, without_each(np.shape(A)[-1]))")
            .defined(
                    "cofactors(A)[i, j] = (−1)^(i+j) · det(A without row i and column j)",
                    "cofactors(A)[i, j] = (-1)**(i+j) * det(A without row i and column j)",
                    "\\operatorname{cofactors}(A)_{ij} = (-1)^{i+j} \\det(A \\text{ without row } i \\text{ and column } j)")
            .operator();

    static final List<Definition> ALL = List.of(
            new Definition("matmul(a, b)", "Matrix product", call -> product(call.tensor("a"), call.tensor("b")))
                    .typed("a @ b")
                    .alsoCalled("mm", "bmm", "mv")
                    .withExample("W @ x", "W=[[1, 2], [3, 4], [5, 6]], x=[1, -1]"),
            new Definition("dot(a, b)", "Dot product", call -> dot(call.tensor("a"), call.tensor("b")))
                    .withExample("dot(a, b)", "a=[1, 2], b=[3, 4]"),
            new Definition("outer(a, b)", "Outer product", call -> outer(call.tensor("a"), call.tensor("b")))
                    .withExample("outer(a, b)", "a=[1, 2], b=[3, 4, 5]"),
            new Definition("transpose(x, axes=None)", "Transpose", LinearAlgebra::transpose)
                    .alsoCalled("permute")
                    .withExample("W.T", "W=[[1, 2], [3, 4], [5, 6]]"),
            new Definition("trace(A)", "Trace", call -> trace(call.tensor("A")))
                    .alsoCalled("tr")
                    .withExample("trace(A)", SQUARE),
            new Definition("inv(A)", "Inverse", call -> inverse(square(call.tensor("A"))))
                    .alsoCalled("inverse")
                    .withDomain(SINGULAR)
                    .withExample("inv(A)", SQUARE),
            new Definition("det(A)", "Determinant", call -> determinant(square(call.tensor("A"))))
                    .withConvention("The cofactors are the slopes at a singular matrix too.")
                    .withExample("det(A)", SQUARE),
            new Definition("solve(A, b)", "Solve", call -> solve(square(call.tensor("A")), call.tensor("b")))
                    .withDomain(SINGULAR)
                    .withExample("solve(A, b)", SQUARE + ", b=[1, 2]"));

    private LinearAlgebra() {}

    private static Operation product(Term a, Term b) {
        return Operation.of(Matrices.typedProduct(a, b), (site, occurrence) -> {
            Term incoming = site.incoming();
            boolean left = occurrence == 0;
            if (a.rank() == 1 && b.rank() == 1) {
                return incoming.times(left ? b : a);
            } else if (a.rank() == 2 && b.rank() == 1) {
                return left ? Matrices.outer(incoming, b) : Matrices.product(Matrices.transposed(a), incoming);
            } else if (a.rank() == 1 && b.rank() == 2) {
                return left ? Matrices.product(b, incoming) : Matrices.outer(a, incoming);
            } else if (b.rank() == 1) {
                Term columns = Index.pick(incoming, List.of(Subscript.Filler.ELLIPSIS, Subscript.Filler.NEW_AXIS));
                return left ? columns.times(b) : Reducer.sumTo(b.shape(), columns.times(a));
            } else if (a.rank() == 1) {
                Term rows = Index.pick(
                        incoming, List.of(Subscript.Filler.ELLIPSIS, Subscript.Filler.NEW_AXIS, Subscript.Range.ALL));
                int[] others = IntStream.range(0, b.rank())
                        .filter(axis -> axis != b.rank() - 2)
                        .toArray();
                return left
                        ? Reducer.SUM.of(rows.times(b), Lanes.along(b.shape(), others), false)
                        : Index.pick(a, List.of(Subscript.Range.ALL, Subscript.Filler.NEW_AXIS))
                                .times(rows);
            }
            return left
                    ? Reducer.sumTo(a.shape(), Matrices.product(incoming, Matrices.transposed(b)))
                    : Reducer.sumTo(b.shape(), Matrices.product(Matrices.transposed(a), incoming));
        });
    }

    private static Operation dot(Term a, Term b) {
        if (a.rank() == 0 || b.rank() == 0) {
            return Operation.elementwise(
                    Algebra.product(a, b), List.of(a, b), (site, occurrence) -> occurrence == 0 ? b : a);
        }
        // NumPy's dot is the matrix product unless it has a batch on the right.
        if (b.rank() > 2) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "dot takes a vector or a matrix on the right, not shapes " + a.shape() + " and " + b.shape()
                            + ". Use @ for batches.");
        }
        return product(a, b);
    }

    private static Operation outer(Term a, Term b) {
        if (a.rank() != 1 || b.rank() != 1) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "outer takes two vectors, not shapes " + a.shape() + " and " + b.shape() + ".");
        }
        return Operation.of(
                Matrices.outer(a, b),
                (site, occurrence) -> occurrence == 0
                        ? Matrices.product(site.incoming(), b)
                        : Matrices.product(Matrices.transposed(site.incoming()), a));
    }

    private static Operation transpose(Arguments call) {
        Term x = call.tensor("x");
        int[] order = call.has("axes")
                ? Arrays.stream(call.integers("axes"))
                        .map(x.shape()::checkedAxis)
                        .toArray()
                : null;
        if (order == null || (x.rank() == 2 && Arrays.equals(order, new int[] {1, 0}))) {
            return Operation.of(Matrices.reversed(x), (site, occurrence) -> Matrices.reversed(site.incoming()));
        }
        if (order.length != x.rank() || Arrays.stream(order).distinct().count() != x.rank()) {
            throw new Refusal(
                    Refusal.INVALID_ARGUMENT, "The new order must name each axis of shape " + x.shape() + " once.");
        }
        return Operation.of(permuted(x, order), (site, occurrence) -> permuted(site.incoming(), Lanes.inverse(order)));
    }

    private static Term permuted(Term term, int[] order) {
        return Term.apply(PERMUTE, term.shape().permuted(order), values -> values[0].permuted(order), term)
                .with("axes", Shape.tuple(order));
    }

    private static Operation trace(Term matrix) {
        if (matrix.rank() != 2) {
            throw new Refusal(Refusal.SHAPE_MISMATCH, "trace takes a matrix, not shape " + matrix.shape() + ".");
        }
        Shape shape = matrix.shape();
        int[] diagonal = IntStream.range(0, Math.min(shape.length(0), shape.length(1)))
                .map(i -> i * (shape.length(1) + 1))
                .toArray();
        Shape line = Shape.of(diagonal.length);
        Term identity = Term.apply(
                        IDENTITY, shape, none -> NdArray.filled(line, 1).scattered(diagonal, shape))
                .with("size", shape.length(0) + ", " + shape.length(1));
        return Operation.of(
                Term.apply(
                        TRACE,
                        Shape.SCALAR,
                        values -> NdArray.scalar(LaneFunctions.sum(
                                values[0].gathered(diagonal, line).elements(), 0, diagonal.length)),
                        matrix),
                (site, occurrence) -> site.incoming().times(identity));
    }

    private static Term square(Term matrix) {
        if (matrix.rank() < 2 || matrix.shape().length(-1) != matrix.shape().length(-2)) {
            throw new Refusal(Refusal.SHAPE_MISMATCH, "This needs a square matrix, not shape " + matrix.shape() + ".");
        }
        return matrix;
    }

    private static Operation inverse(Term matrix) {
        return Operation.of(
                Term.apply(INVERSE, matrix.shape(), values -> SquareMatrices.inverse(values[0]), matrix)
                        .costing(4L * matrix.shape().length(-1)),
                (site, occurrence) -> {
                    Term transposed = Matrices.transposed(site.result());
                    return Matrices.product(Matrices.product(transposed.negated(), site.incoming()), transposed);
                });
    }

    private static Operation determinant(Term matrix) {
        Lanes matrices = Lanes.along(matrix.shape(), -2, -1);
        long size = matrix.shape().length(-1);
        return Operation.of(
                Term.apply(DETERMINANT, matrices.dropped(), values -> SquareMatrices.determinant(values[0]), matrix)
                        .costing(size * size * size),
                (site, occurrence) -> Index.aligned(site.incoming(), matrices)
                        .times(Term.apply(
                                        COFACTORS,
                                        matrix.shape(),
                                        values -> SquareMatrices.cofactors(values[0]),
                                        matrix)
                                .costing(100 * size)));
    }

    private static Operation solve(Term matrix, Term right) {
        if (matrix.rank() != 2
                || right.rank() == 0
                || right.rank() > 2
                || right.shape().length(0) != matrix.shape().length(0)) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "solve takes one square matrix and a vector or matrix with as many rows, not shapes "
                            + matrix.shape() + " and " + right.shape() + ".");
        }
        return Operation.of(solution(matrix, right), (site, occurrence) -> {
            Term back = solution(Matrices.transposed(matrix), site.incoming());
            if (occurrence == 1) {
                return back;
            }
            Term negated = back.named("v").negated();
            return right.rank() == 1
                    ? Matrices.outer(negated, site.result())
                    : Matrices.product(negated, Matrices.transposed(site.result()));
        });
    }

    private static Term solution(Term matrix, Term right) {
        long size = matrix.shape().length(0);
        return Term.apply(SOLVE, right.shape(), values -> SquareMatrices.solve(values[0], values[1]), matrix, right)
                .costing(2 * size + size * size * size / right.shape().size());
    }
}
