package org.stepgrad.engine.tensor;

import org.stepgrad.spi.Refusal;

/** The windows that a kernel or a pooling passes over the last two axes of an image, and the sums over them. */
public final class Windows {
    /** One product of a convolution, as positions in its three arrays. */
    @FunctionalInterface
    private interface Tap {
        void visit(int pixel, int weight, int output);
    }

    private final Shape image;
    private final int[] size;
    private final int[] stride;
    private final int[] padding;
    private final int rows;
    private final int columns;

    /** Each array is a pair: down, then across. */
    public Windows(Shape image, int[] size, int[] stride, int[] padding) {
        this.image = image;
        this.size = size.clone();
        this.stride = stride.clone();
        this.padding = padding.clone();
        int spareRows = image.length(-2) + 2 * padding[0] - size[0];
        int spareColumns = image.length(-1) + 2 * padding[1] - size[1];
        if (spareRows < 0 || spareColumns < 0) {
            throw new Refusal(
                    Refusal.SHAPE_MISMATCH,
                    "A window of " + Shape.tuple(size) + " does not fit in an image of shape " + image + ".");
        }
        this.rows = spareRows / stride[0] + 1;
        this.columns = spareColumns / stride[1] + 1;
    }

    /** The image's shape with one element for each window. */
    public Shape shape() {
        return image.with(image.rank() - 2, rows).with(image.rank() - 1, columns);
    }

    public NdArray correlate(NdArray pixels, NdArray kernel, Shape into) {
        double[] result = into.newElements();
        eachTap(kernel.shape(), (pixel, weight, output) -> result[output] += pixels.get(pixel) * kernel.get(weight));
        return new NdArray(into, result);
    }

    /** Lays the kernel over each window, scaled by that window's number, and adds the copies up. */
    public NdArray spread(NdArray perWindow, NdArray kernel) {
        double[] result = image.newElements();
        eachTap(kernel.shape(), (pixel, weight, output) -> result[pixel] += perWindow.get(output) * kernel.get(weight));
        return new NdArray(image, result);
    }

    /** Adds up the windows, each scaled by its number. */
    public NdArray weightedSum(NdArray perWindow, NdArray pixels, Shape kernel) {
        double[] result = kernel.newElements();
        eachTap(kernel, (pixel, weight, output) -> result[weight] += perWindow.get(output) * pixels.get(pixel));
        return new NdArray(kernel, result);
    }

    private void eachTap(Shape kernel, Tap tap) {
        int filters = kernel.rank() == 2 ? 1 : kernel.length(0);
        int channels = kernel.rank() == 2 ? 1 : kernel.length(1);
        for (int plane = 0; plane < planes(); plane++) {
            for (int filter = 0; filter < filters; filter++) {
                eachTap(plane, filter * channels + plane % channels, plane / channels * filters + filter, tap);
            }
        }
    }

    /** Visits one plane of the image window by window, each in row-major order. Padding is skipped. */
    private void eachTap(int plane, int kernelPlane, int outputPlane, Tap tap) {
        int height = image.length(-2);
        int width = image.length(-1);
        for (int window = 0; window < rows * columns; window++) {
            int top = window / columns * stride[0] - padding[0];
            int left = window % columns * stride[1] - padding[1];
            for (int down = Math.max(0, -top); down < Math.min(size[0], height - top); down++) {
                for (int across = Math.max(0, -left); across < Math.min(size[1], width - left); across++) {
                    tap.visit(
                            (plane * height + top + down) * width + left + across,
                            (kernelPlane * size[0] + down) * size[1] + across,
                            outputPlane * rows * columns + window);
                }
            }
        }
    }

    private int planes() {
        return (int) image.axes(0, image.rank() - 2).size();
    }

    /** The position of each window's maximum: the first of equal ones, or else the last. */
    public int[] maxima(NdArray pixels, boolean first) {
        int[] best = new int[(int) shape().size()];
        for (int plane = 0; plane < planes(); plane++) {
            eachTap(plane, 0, plane, (pixel, place, window) -> {
                double value = pixels.get(pixel);
                double leader = pixels.get(best[window]);
                if (place == 0 || value > leader || Double.isNaN(value) || (!first && value == leader)) {
                    best[window] = pixel;
                }
            });
        }
        return best;
    }
}
