package dev.pintail.e2e.architecture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** What a module's {@code pom.xml} declares. */
record Pom(Document xml) {
    /** Leaves out what only tests see, and what is there only to order the build. */
    private static final String ON_THE_CLASS_PATH = "/project/dependencies/dependency[not(scope='test' or type='pom')]";

    static Pom read(Path folder) {
        try {
            return new Pom(DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(folder.resolve("pom.xml").toFile()));
        } catch (IOException | ParserConfigurationException | SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    String artifact() {
        return texts("/project/artifactId").getFirst();
    }

    /** The modules of the default build. */
    List<String> modules() {
        return texts("/project/modules/module");
    }

    /** The artifacts of this project that the module's main code can see. */
    List<String> ownDependencies() {
        return texts(ON_THE_CLASS_PATH + "[groupId='dev.pintail']/artifactId");
    }

    /** The artifacts of the other libraries that the module's main code can see. */
    List<String> libraries() {
        return texts(ON_THE_CLASS_PATH + "[groupId != 'dev.pintail']/artifactId");
    }

    /** The groups of the other libraries that the module's main code can see. */
    List<String> libraryGroups() {
        return texts(ON_THE_CLASS_PATH + "/groupId[. != 'dev.pintail']");
    }

    private List<String> texts(String path) {
        try {
            XPathNodes nodes = XPathFactory.newInstance().newXPath().evaluateExpression(path, xml, XPathNodes.class);
            return StreamSupport.stream(nodes.spliterator(), false)
                    .map(Node::getTextContent)
                    .toList();
        } catch (XPathExpressionException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
