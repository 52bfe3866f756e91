package org.stepgrad.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.stepgrad.spi.Renderer;
import org.stepgrad.testkit.RendererContract;
import org.stepgrad.testkit.Samples;

class CsvRendererTest extends RendererContract {
    @Override
    protected Renderer renderer() {
        return new CsvRenderer();
    }

    @Test
    void printsARowForEachQuantity() {
        assertEquals("""
                quantity,role,element,value,adjoint
                "x",input,0,3,24
                "y",input,0,4,10
                "2",constant,0,2,
                "n1",intermediate,0,9,4
                "n2",intermediate,0,36,1
                "out",intermediate,0,42,1
                """.replace("\n", "\r\n"), text(Samples.scalars()));
    }
}
