package org.stepgrad.gateway.practice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stepgrad.gateway.practice.PracticeApiTest.post;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

@QuarkusTest
class ExportTest {
    private static final String AWKWARD = "<script>A & B</script> ]]> {1:NUMERICAL:=1} \"1/2\"";
    private static final Pattern BLANK =
            Pattern.compile("\\{1:NUMERICAL:=(-?[0-9.]+):([0-9.]+)((?:~%0%-?[0-9.]+:[0-9.]+#[^~}]+)*)}");
    private static final Pattern GIVEN = Pattern.compile("<code>x</code> = (−?\\d+)");

    /** Asks for L = x³ − x, its slope 3x² − 1, and the backward order. */
    private static Response export(String format, int count) {
        Map<String, Object> exercise = Map.of(
                "expression",
                "u = x**3\nL = u - x",
                "inputs",
                Map.of("x", Map.of("min", -9, "max", 9, "step", 1)),
                "ask",
                List.of("order:backward", "value:L", "adjoint:x"),
                "text",
                AWKWARD + "\u0001");
        return post("exercises/export/" + format, Map.of("exercise", exercise, "title", AWKWARD, "count", count));
    }

    private static Element parse(byte[] xml) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml))
                .getDocumentElement();
    }

    private static List<Element> all(Element parent, String tag) {
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    private static String text(Element parent, String tag) {
        return all(parent, tag).get(0).getTextContent();
    }

    private static double x(String html) {
        return Double.parseDouble(
                GIVEN.matcher(html).results().findFirst().orElseThrow().group(1).replace('−', '-'));
    }

    private static Map<String, byte[]> unzipped(byte[] bytes) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), zip.readAllBytes());
            }
        }
        return files;
    }

    @Test
    void moodleGetsOneClozeQuestionForEachVariant() throws Exception {
        List<Element> questions = all(parse(export("moodle", 4).asByteArray()), "question");

        assertThat(text(questions.get(0), "category")).endsWith("\"1//2\"");
        assertThat(questions.subList(1, questions.size())).hasSize(4).allSatisfy(question -> {
            String html = text(question, "questiontext");
            double x = x(html);
            var blanks = BLANK.matcher(html).results().toList();

            assertThat(text(question, "name")).startsWith(AWKWARD);
            assertThat(html).doesNotContain("<script>").contains("{1:MULTICHOICE_V:=L, u~%0%u, L#");
            assertThat(blanks)
                    .extracting(blank -> Double.parseDouble(blank.group(1)))
                    .containsExactly(x * x * x - x, 3 * x * x - 1);
            assertThat(blanks.get(1).group(3)).contains("~%0%" + 3 * x * x + ":", "Add them all");
        });
    }

    @Test
    void canvasGetsAQuizForEachVariantWithSymmetricRanges() throws Exception {
        byte[] zip = export("qti", 3).asByteArray();
        Map<String, byte[]> files = unzipped(zip);

        assertThat(export("qti", 3).asByteArray()).isEqualTo(zip);
        assertThat(all(parse(files.get("imsmanifest.xml")), "file")).hasSize(3).allSatisfy(file -> {
            List<Element> items = all(parse(files.get(file.getAttribute("href"))), "item");
            Element slope = items.get(2);
            double x = x(text(slope, "mattext"));
            double low = Double.parseDouble(text(slope, "vargte"));
            double high = Double.parseDouble(text(slope, "varlte"));

            assertThat(items)
                    .extracting(item -> text(item, "fieldentry"))
                    .containsExactly("multiple_choice_question", "numerical_question", "numerical_question");
            assertThat(all(items.get(0), "response_label"))
                    .filteredOn(label -> label.getAttribute("ident").equals(text(items.get(0), "varequal")))
                    .extracting(Element::getTextContent)
                    .containsExactly("L, u");
            assertThat((low + high) / 2).isCloseTo(3 * x * x - 1, within(1e-9));
            assertThat((high - low) / (high + low)).isBetween(0.00499, 0.0051);
            assertThat(text(slope, "mattext")).doesNotContain("<script>");
        });
    }

    @Test
    void aTensorBecomesOneItemForEachNumber() throws Exception {
        Map<String, Object> exercise = Map.of(
                "expression", "y = W @ x", "inputs", "W = [1 2; 3 4], x = [5e-9, -6]", "ask", List.of("adjoint:W"));
        Response reply = post("exercises/export/qti", Map.of("exercise", exercise));
        Map<String, byte[]> files = unzipped(reply.asByteArray());
        files.remove("imsmanifest.xml");

        assertThat(reply.header("Stepgrad-Variants")).isEqualTo("1");
        assertThat(all(parse(files.values().iterator().next()), "item"))
                .extracting(item -> item.getAttribute("title") + " " + text(item, "varequal"))
                .containsExactly(
                        "∂L/∂W, row 1, column 1 0.000000005",
                        "∂L/∂W, row 1, column 2 -6.0",
                        "∂L/∂W, row 2, column 1 0.000000005",
                        "∂L/∂W, row 2, column 2 -6.0");
    }

    @Test
    void aWorksheetKeepsItsAnswersForTheKey() {
        String[] parts = export("worksheet", 1).asString().split("class=\"page key\"", -1);
        double x = x(parts[0]);
        String slope = ">" + (int) (3 * x * x - 1) + "\n";

        assertThat(parts[0]).doesNotContain("<script>", slope).contains("&lt;script&gt;", "@page");
        assertThat(parts[1]).contains(slope, "overwrote instead of adding");
    }
}
