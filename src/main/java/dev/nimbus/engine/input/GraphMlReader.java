package dev.nimbus.engine.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads GraphML with the JDK's parser. */
final class GraphMlReader {
  private final EdgeBatches batches;

  /** For each graph that is open, whether its edges go both ways unless they say otherwise. */
  private final Deque<Boolean> undirected = new ArrayDeque<>();

  private int graphs;

  GraphMlReader(EdgeBatches batches) {
    this.batches = batches;
  }

  void read(EdgeFile file) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // With no DTD, the only entities are escapes such as &amp;, which count against these limits.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
    // Java 25 would stop at 100 levels, or 50 nested graphs.
    factory.setProperty("jdk.xml.maxElementDepth", "0");
    try (InputStream in = file.open(0)) {
      read(
          file.charset().isEmpty()
              ? factory.createXMLStreamReader(in)
              : factory.createXMLStreamReader(in, "UTF-8"));
    } catch (XMLStreamException e) {
      throw ReadProblem.malformed(
          "this XML cannot be read: " + String.valueOf(e.getMessage()).replace('\n', ' '));
    }
  }

  private void read(XMLStreamReader xml) throws XMLStreamException {
    while (xml.next() != XMLStreamConstants.START_ELEMENT) {
      if (xml.getEventType() == XMLStreamConstants.DTD) {
        throw ReadProblem.malformed("XML with a DOCTYPE is not read; remove that declaration");
      }
    }
    if (!xml.getLocalName().equals("graphml")) {
      throw Documents.unread(
          xml.getLocalName().equals("gexf") ? "GEXF" : "XML of another kind than GraphML");
    }
    String namespace = xml.getNamespaceURI();
    for (; xml.hasNext(); xml.next()) {
      if (xml.hasName() && Objects.equals(xml.getNamespaceURI(), namespace)) {
        batches.findings.lines = xml.getLocation().getLineNumber();
        if (xml.isStartElement()) {
          take(xml);
        } else if (xml.getLocalName().equals("graph")) {
          undirected.pop();
        }
      }
    }
  }

  private void take(XMLStreamReader xml) {
    switch (xml.getLocalName()) {
      case "graph" -> {
        if (undirected.isEmpty() && ++graphs > 1) {
          throw refused(xml, "is a second graph; give each a file of its own");
        }
        undirected.push(attribute(xml, "edgedefault", "(un)?directed").equals("undirected"));
      }
      case "node" -> batches.vertex(attribute(xml, "id", "(?s).+"));
      case "edge" ->
          batches.edge(
              attribute(xml, "source", "(?s).+"),
              attribute(xml, "target", "(?s).+"),
              (xml.getAttributeValue(null, "directed") == null && !undirected.isEmpty())
                  ? undirected.element()
                  : attribute(xml, "directed", "(?i)true|false|1|0").matches("(?i)false|0"));
      case "hyperedge", "locator" -> throw refused(xml, "is not read; list plain edges here");
      default -> {}
    }
  }

  private static String attribute(XMLStreamReader xml, String name, String pattern) {
    String value = xml.getAttributeValue(null, name);
    if (value == null || !value.matches(pattern)) {
      throw refused(xml, "has no valid " + name);
    }
    return value;
  }

  private static ReadProblem refused(XMLStreamReader xml, String cause) {
    return ReadProblem.malformed(
        "the <%s> on line %d %s"
            .formatted(xml.getLocalName(), xml.getLocation().getLineNumber(), cause));
  }
}
