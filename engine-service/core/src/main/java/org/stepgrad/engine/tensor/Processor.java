package org.stepgrad.engine.tensor;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** What this JVM can do quickly. Finding out takes a moment, so only a large product asks. */
final class Processor {
    /** Without the instruction, {@link Math#fma} is a thousand times slower than a multiplication. */
    static final boolean FUSES = option("UseFMA").equals("true");

    /** Without the optimising compiler, the Vector API is far slower than a plain loop. */
    static final boolean HAS_VECTORS =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
                    && option("TieredStopAtLevel").equals("4")
                    && VectorProduct.IS_FAST;

    private Processor() {}

    private static String option(String name) {
        try {
            HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return jvm == null ? "" : jvm.getVMOption(name).getValue();
        } catch (IllegalArgumentException | LinkageError anotherKindOfJvm) {
            return "";
        }
    }
}
