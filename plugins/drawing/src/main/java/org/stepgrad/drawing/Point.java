package org.stepgrad.drawing;

/** A place in a layout, measured along the flow of values and across it. Only the painter knows which is x. */
record Point(double along, double across) {
    Point plus(Point offset) {
        return new Point(along + offset.along, across + offset.across);
    }
}
