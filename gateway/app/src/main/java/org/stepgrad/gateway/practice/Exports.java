package org.stepgrad.gateway.practice;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import jakarta.inject.Singleton;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.stepgrad.spi.Refusal;

/** Writes solved variants as files. HTML inside XML is rendered first, and then escaped again as any text is. */
@Singleton
final class Exports {
    // Every QTI item repeats its variant's statement, and the whole file is built in memory.
    private static final int MOST_CHARACTERS = 12_000_000;
    private static final int CHARACTERS_PER_ITEM = 1200;
    // A fixed date, so that equal requests give equal bytes.
    private static final LocalDateTime WRITTEN = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final Template statement;
    private final Template cloze;
    private final Template moodle;
    private final Template item;
    private final Template assessment;
    private final Template manifest;
    private final Template worksheet;

    Exports(
            @Location("export/statement.html") Template statement,
            @Location("export/cloze.html") Template cloze,
            @Location("export/moodle.xml") Template moodle,
            @Location("export/qti-prompt.html") Template item,
            @Location("export/qti-assessment.xml") Template assessment,
            @Location("export/qti-manifest.xml") Template manifest,
            @Location("export/worksheet.html") Template worksheet) {
        this.statement = statement;
        this.cloze = cloze;
        this.moodle = moodle;
        this.item = item;
        this.assessment = assessment;
        this.manifest = manifest;
        this.worksheet = worksheet;
    }

    /** One embedded-answers question for each variant, in a category from which a quiz can draw at random. */
    byte[] moodle(String title, List<Paper> papers) {
        List<Map<String, Object>> questions = papers.stream()
                .map(paper -> Map.<String, Object>of(
                        "number",
                        paper.number(),
                        "html",
                        // A brace in the teacher's words must not open a blank.
                        statement.data("paper", paper).render().replace("{", "&#123;")
                                + cloze.data("paper", paper).render()))
                .toList();
        // In a category's path, a doubled slash is a slash.
        return moodle.data("title", title, "category", title.replace("/", "//"), "questions", questions)
                .render()
                .getBytes(UTF_8);
    }

    /** One quiz for each variant, with one item for each number. */
    byte[] qti(String title, List<Paper> papers) {
        Map<String, String> quizzes = new LinkedHashMap<>();
        long characters = 0;
        for (Paper paper : papers) {
            String common = statement.data("paper", paper).render();
            characters += (long) (common.length() + CHARACTERS_PER_ITEM)
                    * paper.tasks().stream()
                            .mapToInt(task -> Math.max(1, task.table().cells().size()))
                            .sum();
            if (characters > MOST_CHARACTERS) {
                throw new Refusal(
                        Refusal.LIMIT_EXCEEDED,
                        "A QTI file repeats the problem for every number, and this one would pass 12 MB. "
                                + (quizzes.isEmpty()
                                        ? "Use smaller tensors, or ask fewer questions."
                                        : "Ask for at most " + quizzes.size() + " variants."));
            }
            String ident = ident(title + paper);
            quizzes.put(
                    ident,
                    assessment
                            .data(
                                    "ident",
                                    ident,
                                    "title",
                                    title + ", variant " + paper.number(),
                                    "items",
                                    items(paper, common))
                            .render());
        }
        Map<String, String> files = new LinkedHashMap<>();
        files.put(
                "imsmanifest.xml",
                manifest.data("ident", ident(quizzes.keySet().toString()), "quizzes", quizzes.keySet())
                        .render());
        quizzes.forEach((ident, quiz) -> files.put(ident + "/" + ident + ".xml", quiz));
        return zipped(files);
    }

    private List<Map<String, Object>> items(Paper paper, String common) {
        List<Map<String, Object>> items = new ArrayList<>();
        for (Paper.Task task : paper.tasks()) {
            if (!task.choices().isEmpty()) {
                items.add(Map.of(
                        "title",
                        task.label(),
                        "html",
                        common + item.data("task", task, "place", "").render(),
                        "choices",
                        task.choices()));
            }
            for (Blank blank : task.table().cells()) {
                items.add(Map.of(
                        "title",
                        task.label() + (blank.place().isEmpty() ? "" : ", " + blank.place()),
                        "html",
                        common + item.data("task", task, "place", blank.place()).render(),
                        "choices",
                        List.of(),
                        "window",
                        blank.window()));
            }
        }
        return items;
    }

    /** From the content: an import replaces an earlier quiz that has the same identifier. */
    private static String ident(String content) {
        return "stepgrad_"
                + UUID.nameUUIDFromBytes(content.getBytes(UTF_8)).toString().replace("-", "");
    }

    private static byte[] zipped(Map<String, String> files) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(WRITTEN);
                zip.putNextEntry(entry);
                zip.write(file.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** A page for each variant, and then the key. */
    byte[] worksheet(String title, List<Paper> papers) {
        return worksheet.data("title", title, "papers", papers).render().getBytes(UTF_8);
    }
}
