package org.stepgrad.http;

import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.Expressions;
import org.jspecify.annotations.Nullable;

/** Takes our environment variables as they are. Expanding them as expressions would change a password with a dollar sign. */
public final class LiteralVariables implements ConfigSourceInterceptor {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        if (name.regionMatches(true, 0, "stepgrad", 0, 8)) {
            ConfigValue literal = Expressions.withoutExpansion(() -> context.proceed(name));
            if (literal != null && EnvConfigSource.NAME.equals(literal.getConfigSourceName())) {
                return literal;
            }
        }
        return context.proceed(name);
    }
}
