package org.stepgrad.engine.call;

import org.jspecify.annotations.Nullable;
import org.stepgrad.spi.document.Document;

/** The reply of a call that takes only small requests: a document, unless the request was declined. */
public record Attempt(@Nullable Document document) {}
