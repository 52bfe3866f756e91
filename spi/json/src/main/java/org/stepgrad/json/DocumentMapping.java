package org.stepgrad.json;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.util.List;
import java.util.Map;
import org.stepgrad.spi.document.Computation;
import org.stepgrad.spi.document.Formula;
import org.stepgrad.spi.document.Mode;
import org.stepgrad.spi.document.Notation;
import org.stepgrad.spi.document.Note;
import org.stepgrad.spi.document.Operator;
import org.stepgrad.spi.document.Quantity;
import org.stepgrad.spi.document.Spelling;
import org.stepgrad.spi.document.Step;

/** Jackson's view of the document types, which carry no annotations of their own. */
final class DocumentMapping extends SimpleModule {
    private static final long serialVersionUID = 1;

    DocumentMapping() {
        super("documents");
        addSerializer(Formula.class, new FormulaJson.Writer());
        addDeserializer(Formula.class, new FormulaJson.Reader());
        addDeserializer(String.class, new PrintableText());
        addDeserializer(Step.class, new StepReader());
        setMixInAnnotation(Computation.class, ComputationFields.class);
        setMixInAnnotation(Step.class, StepFields.class);
        setMixInAnnotation(Operator.class, OperatorFields.class);
        setMixInAnnotation(Spelling.class, SpellingFields.class);
    }

    @JsonPropertyOrder({"mode", "output", "quantities", "steps", "notes"})
    abstract static class ComputationFields {
        @JsonCreator
        ComputationFields(
                @JsonProperty("schemaVersion") String schemaVersion,
                @JsonProperty("mode") Mode mode,
                @JsonProperty("output") String output,
                @JsonProperty("quantities") List<Quantity> quantities,
                @JsonProperty("steps") List<Step> steps,
                @JsonProperty("notes") List<Note> notes) {}

        @JsonProperty
        abstract Mode mode();

        @JsonProperty
        abstract String output();

        @JsonProperty
        abstract List<Quantity> quantities();

        @JsonProperty
        abstract List<Step> steps();

        @JsonProperty
        abstract List<Note> notes();
    }

    @JsonPropertyOrder({"type", "title"})
    interface StepFields {
        @JsonProperty
        String type();
    }

    interface OperatorFields {
        @JsonPropertyOrder(alphabetic = true)
        Map<Notation, Spelling> spellings();

        @JsonPropertyOrder(alphabetic = true)
        Map<Notation, String> definitions();
    }

    @JsonPropertyOrder({"template", "precedence", "argumentPrecedence", "separator"})
    abstract static class SpellingFields {
        @JsonCreator
        SpellingFields(
                @JsonProperty("template") String template,
                @JsonProperty("precedence") int precedence,
                @JsonProperty("argumentPrecedence") List<Integer> argumentPrecedence,
                @JsonProperty("separator") String separator) {}

        @JsonProperty
        abstract String template();

        @JsonProperty
        abstract int precedence();

        @JsonProperty
        abstract List<Integer> argumentPrecedence();

        @JsonProperty
        abstract String separator();
    }
}
