package org.stepgrad.engine.tensor;

import java.util.Arrays;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.dense.row.linsol.lu.LinearSolverLu_DDRM;

/** Inverses, determinants and linear systems, for one matrix or a batch. */
public final class SquareMatrices {
    // Minors of small whole numbers are exact, where a decomposition would show 1e-17 for 0; but they cost n⁵.
    private static final int LARGEST_BY_MINORS = 6;

    private SquareMatrices() {}

    /** NaN for a singular matrix. */
    public static NdArray inverse(NdArray matrices) {
        return each(matrices, matrices.shape(), matrix -> solve(matrix, CommonOps_DDRM.identity(matrix.numRows)));
    }

    public static NdArray determinant(NdArray matrices) {
        return each(
                matrices, matrices.shape().axes(0, matrices.rank() - 2), matrix -> new double[] {determinant(matrix)});
    }

    /** The derivative of the determinant by each element, for singular matrices too. */
    public static NdArray cofactors(NdArray matrices) {
        return each(
                matrices,
                matrices.shape(),
                matrix -> matrix.numRows <= LARGEST_BY_MINORS ? byMinors(matrix) : bySingularValues(matrix));
    }

    /** The x of {@code matrix @ x = right}; NaN for a singular matrix. */
    public static NdArray solve(NdArray matrix, NdArray right) {
        int size = matrix.length(0);
        return each(
                matrix,
                right.shape(),
                copy -> solve(copy, new DMatrixRMaj(size, right.size() / size, true, right.elements())));
    }

    private static double[] solve(DMatrixRMaj matrix, DMatrixRMaj right) {
        DMatrixRMaj solution = right.createLike();
        LUDecompositionAlt_DDRM factors = new LUDecompositionAlt_DDRM();
        LinearSolverLu_DDRM solver = new LinearSolverLu_DDRM(factors);
        if (solver.setA(matrix) && !isSingular(factors.getLU(), matrix)) {
            solver.solve(right, solution);
        } else {
            solution.fill(Double.NaN);
        }
        return solution.data;
    }

    /** A pivot that is only the rounding error of what was subtracted from it would give 1e16 in place of "no inverse". */
    private static boolean isSingular(DMatrixRMaj factors, DMatrixRMaj matrix) {
        for (int i = 0; i < matrix.numRows; i++) {
            double subtracted = 0;
            for (int k = 0; k < i; k++) {
                subtracted += Math.abs(factors.get(i, k) * factors.get(k, i));
            }
            if (Math.abs(factors.get(i, i)) <= matrix.numRows * Math.ulp(1.0) * subtracted) {
                return true;
            }
        }
        return false;
    }

    private static double determinant(DMatrixRMaj matrix) {
        return matrix.numRows == 0 ? 1 : CommonOps_DDRM.det(matrix);
    }

    private static double[] byMinors(DMatrixRMaj matrix) {
        int size = matrix.numRows;
        double[] cofactors = new double[size * size];
        DMatrixRMaj minor = new DMatrixRMaj(size - 1, size - 1);
        for (int position = 0; position < cofactors.length; position++) {
            int row = position / size;
            int column = position % size;
            int next = 0;
            for (int other = 0; other < cofactors.length; other++) {
                if (other / size != row && other % size != column) {
                    minor.data[next++] = matrix.data[other];
                }
            }
            cofactors[position] = ((row + column) % 2 == 0 ? 1 : -1) * determinant(minor);
        }
        return cofactors;
    }

    /** For A = U S Vᵀ the cofactors are det(U) det(V) U cof(S) Vᵀ. */
    private static double[] bySingularValues(DMatrixRMaj matrix) {
        int size = matrix.numRows;
        DMatrixRMaj cofactors = matrix.createLike();
        var decomposition = DecompositionFactory_DDRM.svd(size, size, true, true, false);
        if (!Arrays.stream(matrix.data).allMatch(Double::isFinite) || !decomposition.decompose(matrix)) {
            cofactors.fill(Double.NaN);
            return cofactors.data;
        }
        DMatrixRMaj left = decomposition.getU(null, false);
        DMatrixRMaj right = decomposition.getV(null, false);
        double sign = Math.signum(determinant(left) * determinant(right));
        double[] others = new double[size];
        LaneFunctions.productOfOthers(decomposition.getSingularValues(), 0, size, others);
        CommonOps_DDRM.multCols(left, others);
        CommonOps_DDRM.multTransB(sign, left, right, cofactors);
        return cofactors.data;
    }

    private static NdArray each(NdArray matrices, Shape into, Function<DMatrixRMaj, double[]> function) {
        int size = matrices.length(-1);
        double[] result = into.newElements();
        for (int matrix = 0; matrix < matrices.size() / (size * size); matrix++) {
            double[] copy = Arrays.copyOfRange(matrices.elements(), matrix * size * size, (matrix + 1) * size * size);
            double[] part = function.apply(DMatrixRMaj.wrap(size, size, copy));
            System.arraycopy(part, 0, result, matrix * part.length, part.length);
        }
        return new NdArray(into, result);
    }
}
