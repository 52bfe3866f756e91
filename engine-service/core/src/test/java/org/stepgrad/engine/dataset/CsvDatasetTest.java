package org.stepgrad.engine.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stepgrad.spi.Refusal;

class CsvDatasetTest {
    private static Dataset read(String csv) {
        return CsvDataset.read("d", CsvSource.of(csv), 1000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,kind\n1.5,-2,pear\n1200,0.25,apple\n",
                "1.5,-2,pear\n1200,.25,apple",
                "Class,a,b,notes\npear,1.5,-2,\napple,1200,0.25,",
                "\uFEFFa;b;kind\r\n1,5;-2;pear\r\n1.200;0,25;apple\r\n",
                "sep=|\na|b|kind\n1.5|-2|pear\n1200|0.25|apple",
                "a\tb\tkind\r1,5\t−2\tpear\r1\u00a0200\t25 %\tapple",
                "Fruit, as weighed,,\nYear,2024,\n,,\na,b,kind\ncm,g,\n1.5,(2),pear\n\n,,\n\"1,200\",25%,apple\nSource: the market,,",
                ",,a,b,kind,\n,,1.5,-2,pear,\n,,a,b,kind,\n,,1.2E+03,0.25,apple,",
                ",a,b,kind\n0,1.5,-2,pear\n1,1200,0.25,apple",
                "a, b, kind\n\"1,5\", -2, \"pear\"\n1200, \"0,25\", apple ",
                "a     b     kind\n1.5   -2    pear\n1200  0.25  apple"
            })
    void aTableGivesTheSameNumbersHoweverItWasSaved(String csv) {
        Dataset dataset = read(csv);

        assertThat(dataset.features().elements()).containsExactly(1.5, -2, 1200, 0.25);
        assertThat(dataset.labels().elements()).containsExactly(1, 0);
        assertThat(dataset.classes()).containsExactly("apple", "pear");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("a;y\n1.234;0\n2.345;1", "Line 2", "could be 1.234 or 1234"),
                Arguments.of("a;y\n1,5;0\n2.5;1", "Line 3", "decimal comma"),
                Arguments.of("a,b,y\n1,,0\n2,3,1\n4,5,1", "Line 2", "no value under 'b'"),
                Arguments.of("a,b,y\n1,2,0\n2,3,1\n4,5", "Line 4", "no value under 'y'"),
                Arguments.of("a,b,y\n1,2,x\n2,3,y\n4,5,NA", "Line 4", "no value under 'y'"),
                Arguments.of("a,b,y\n1,2,0\n\n2,3,1\n4,five,1", "Line 5", "'five' under 'b'"),
                Arguments.of("a,b,y\n1,2,0\n2,3,1\n4,5,5,1", "Line 4", "outside the table"),
                Arguments.of("a,b,y\n1,2,x\n2,3,y\n3,5,Total", "Line 4", "total"),
                Arguments.of("0,1,2\n5,6,0\n7,8,1", "Line 1", "\"header\""),
                Arguments.of("n/a,2,0\n5,6,0\n7,8,1", "Line 1", "\"header\""),
                Arguments.of("a,y\n1,\"x\n2,y\n3,z", "The dataset d", "cannot be read as CSV"),
                Arguments.of("a,b,y\n1,2,\n3,4,", "The last column", "is empty"),
                Arguments.of("won,age,fare\n0,22,7.25\n1,38,71.3", "The dataset d", "'won', 'age', 'fare'"),
                Arguments.of("won,age,male\n0,32,1\n1,38,0", "The dataset d", "of 'won', 'male'."),
                Arguments.of("price,area,age\n310,72.5,40\n455,98,31", "The dataset d", "'price', 'area'"),
                Arguments.of("class,a,target\n0,2.5,1\n1,3.5,0", "The dataset d", "'class', 'target'"),
                Arguments.of("1,14.2,1065\n2,12.4,520", "The dataset d", "'column 1', 'column 3'"),
                Arguments.of("# Exported: 03\t19\nWeight,", "The dataset d", "no column but its label"),
                Arguments.of("", "The dataset d", "holds no table"),
                Arguments.of("1,2\n".repeat(501), "The dataset d", "more than 1000 cells"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void whatHasNoSingleReadingIsRefusedByLine(String csv, String place, String cause) {
        assertThatThrownBy(() -> read(csv))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith(place)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "age,fare,won\n32,7.5,1\n38,9.5,0",
                "age,Outcome,male\n32,1,0\n38,0,1",
                "a,b,out\n0,1,1\n1,1,0",
                "id,hours,mark\n1,2.5,1\n2,0.5,0",
                "0,1,1\n1,1,0"
            })
    void aLabelThatStandsOutNeedsNoNaming(String csv) {
        assertThat(read(csv).labels().elements()).containsExactly(1, 0);
    }

    @Test
    void theLabelIsWhatTheFeaturesLeaveAndNeverOneOfThem() {
        CsvSource source = new CsvSource("price,area,age\n310,72,40", null, null, List.of("area", "age"), null, null);

        assertThat(CsvDataset.read("d", source, 1000).labels().elements()).containsExactly(310);
        assertThatThrownBy(() -> CsvDataset.read("d", source.withLabel("age"), 1000))
                .hasMessageContaining("include the column to predict");
    }

    @Test
    void optionsSettleTheColumnsTheHeaderAndTheDecimalMark() {
        Dataset dataset = CsvDataset.read(
                "d",
                new CsvSource(
                        "y;2019;Note;Net weight\nA;1.234;x;7\na;2.345;z;8",
                        null,
                        "Y",
                        List.of("net_weight", "2019"),
                        true,
                        ","),
                1000);

        assertThat(dataset.features().elements()).containsExactly(7, 1234, 8, 2345);
        assertThat(dataset.classes()).containsExactly("A");
    }
}
