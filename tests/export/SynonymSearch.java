import java.io.Reader;
import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.ko.KoreanAnalyzer;
import org.apache.lucene.index.memory.MemoryIndex;
import org.apache.lucene.search.*;
import org.apache.lucene.util.QueryBuilder;

/**
 * Loads FOLDER/synonyms.txt into the manual's analyser chain. For each line of FOLDER/cases.tsv,
 * prints whether the query in its first cell finds the text in its second: with that chain, and
 * then with the stock Korean analyser.
 */
public class SynonymSearch {
    static CustomAnalyzer.Builder korean(Path folder) throws Exception {
        return CustomAnalyzer.builder(folder).withTokenizer("korean", "decompoundMode", "discard");
    }

    static boolean finds(String[] cells, Analyzer query, Analyzer index) {
        QueryBuilder queries = new QueryBuilder(query);
        queries.setAutoGenerateMultiTermSynonymsPhraseQuery(true);
        Query asked = queries.createBooleanQuery("text", cells[0], BooleanClause.Occur.MUST);
        MemoryIndex text = new MemoryIndex();
        text.addField("text", cells[1], index);
        return asked != null && text.search(asked) > 0;
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        Analyzer index = korean(folder).build();
        Analyzer query = korean(folder)
            .addTokenFilter("synonymGraph", "synonyms", "synonyms.txt", "tokenizerFactory",
                "org.apache.lucene.analysis.ko.KoreanTokenizerFactory")
            .build();
        Analyzer stock = new KoreanAnalyzer();
        for (String line : Files.readAllLines(folder.resolve("cases.tsv"))) {
            String[] cells = line.split("\t");
            System.out.println(finds(cells, query, index) + " " + finds(cells, stock, stock));
        }
    }
}
