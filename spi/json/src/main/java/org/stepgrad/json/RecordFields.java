package org.stepgrad.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBuilder;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Takes the rules for a record's fields from its declaration: a component is required unless it is {@link Nullable}. */
final class RecordFields extends SimpleModule {
    private static final long serialVersionUID = 1;

    RecordFields() {
        super("record fields");
    }

    @Override
    public void setupModule(SetupContext context) {
        context.appendAnnotationIntrospector(new OptionalWhenNullable());
        context.addBeanDeserializerModifier(new DeclaredFieldsOnly());
    }

    private static final class OptionalWhenNullable extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public JsonSetter.Value findSetterInfo(Annotated annotated) {
            if (annotated instanceof AnnotatedMember member
                    && member.getDeclaringClass().isRecord()) {
                RecordComponent[] components = member.getDeclaringClass().getRecordComponents();
                for (int i = 0; i < components.length; i++) {
                    boolean matches = member instanceof AnnotatedParameter parameter
                            ? parameter.getIndex() == i
                            : member.getName().equals(components[i].getName());
                    if (matches && components[i].getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                        return JsonSetter.Value.forValueNulls(Nulls.SET);
                    }
                }
            }
            return JsonSetter.Value.empty();
        }
    }

    /**
     * Has any other field skipped or refused where it stands. Jackson would buffer it until the record is built, which
     * costs memory and reports a misspelt field as a missing one.
     */
    private static final class DeclaredFieldsOnly extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public BeanDeserializerBuilder updateBuilder(
                DeserializationConfig config, BeanDescription description, BeanDeserializerBuilder builder) {
            if (builder.getAnySetter() == null) {
                builder.getProperties().forEachRemaining(property -> builder.addIncludable(property.getName()));
            }
            return builder;
        }
    }
}
