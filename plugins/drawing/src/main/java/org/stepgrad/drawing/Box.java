package org.stepgrad.drawing;

/** The room of one shape in its cell. */
final class Box {
    final Lettering lettering;

    /** Its extent along the flow. */
    double length;

    /** Its extent across the flow. */
    double breadth;

    /** How far inside its ends an edge meets it: a trapezoid's sides lean. */
    double inset;

    Point centre = new Point(0, 0);

    Box(Lettering lettering, double width, double height, boolean down) {
        this.lettering = lettering;
        this.length = down ? height : width;
        this.breadth = down ? width : height;
    }

    /** The middle of the end that faces the inputs. */
    Point front() {
        return new Point(centre.along() - length / 2 + inset, centre.across());
    }

    /** The middle of the end that faces the output. */
    Point back() {
        return new Point(centre.along() + length / 2 - inset, centre.across());
    }
}
