package org.stepgrad.render;

/** What a renderer wrote. */
@SuppressWarnings("ArrayRecordComponent") // It can be megabytes long, so it is handed on and never copied.
public record Rendering(RendererInfo renderer, byte[] bytes) {}
