package org.stepgrad.drawing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.LayeredMetaDataProvider;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Has ELK place the cells and route the wires between them. ELK always works rightwards, along the flow. */
final class Layout {
    static final double BETWEEN_LAYERS = 30;

    // Network simplex keeps the main chain straight, but its work grows much faster than the graph. A wire counts
    // once for each layer that it crosses.
    private static final int MOST_WIRES_STRAIGHTENED = 130;
    private static final int MAIN_WIRE_WEIGHT = 8;

    static {
        // Registered by hand, so that the layout does not depend on a service file that a class loader or shading
        // hides.
        LayoutMetaDataService.getInstance().registerLayoutMetaDataProviders(new LayeredMetaDataProvider());
    }

    /** Wires that leave one point share a port, and so a stem. */
    private record Socket(int cell, Point point, PortSide side) {}

    final Cells cells;
    private final ElkNode root = ElkGraphUtil.createGraph();
    private final Map<Socket, ElkPort> ports = new HashMap<>();

    Layout(Cells cells) {
        this.cells = cells;
        for (Cell cell : cells.cells) {
            ElkNode node = ElkGraphUtil.createNode(root);
            node.setDimensions(cell.length(), cell.breadth());
            node.setProperty(LayeredOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
        }
        List<Wire> wires = cells.wires.stream().filter(wire -> !wire.isLocal()).toList();
        configure(wires.stream()
                .mapToInt(wire -> Math.abs(wire.to.depth() - wire.from.depth()))
                .sum());
        List<ElkEdge> edges = new ArrayList<>();
        for (Wire wire : wires) {
            ElkEdge edge = edge(wire);
            if (wire.to.runsStraight(wire)) {
                edge.setProperty(LayeredOptions.PRIORITY_STRAIGHTNESS, MAIN_WIRE_WEIGHT);
            }
            edges.add(edge);
        }
        new LayeredLayoutProvider().layout(root, new NullElkProgressMonitor());
        for (Cell cell : cells.cells) {
            ElkNode node = root.getChildren().get(cell.index);
            cell.origin = new Point(node.getX(), node.getY() + cell.overhang());
        }
        for (int i = 0; i < wires.size(); i++) {
            Wire wire = wires.get(i);
            edges.get(i)
                    .getSections()
                    .get(0)
                    .getBendPoints()
                    .forEach(bend -> wire.between.add(new Point(bend.getX(), bend.getY())));
            if (wire.edge.backward()) {
                Collections.reverse(wire.between);
            }
        }
    }

    private void configure(int wires) {
        root.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
        root.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
        root.setProperty(LayeredOptions.PADDING, new ElkPadding(0));
        root.setProperty(LayeredOptions.SPACING_NODE_NODE, 40.0);
        root.setProperty(LayeredOptions.SPACING_COMPONENT_COMPONENT, 30.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE, 18.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 12.0);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, BETWEEN_LAYERS - 8);
        root.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 16.0);
        root.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 11.0);
        root.setProperty(LayeredOptions.THOROUGHNESS, 3);
        root.setProperty(
                LayeredOptions.NODE_PLACEMENT_STRATEGY,
                wires <= MOST_WIRES_STRAIGHTENED
                        ? NodePlacementStrategy.NETWORK_SIMPLEX
                        : NodePlacementStrategy.BRANDES_KOEPF);
    }

    /** A backward wire is given to ELK the other way round, so that the graph has no cycle. */
    private ElkEdge edge(Wire wire) {
        Point exit = wire.leaving.get(wire.leaving.size() - 1);
        Point entry = wire.entering.get(0);
        return wire.edge.backward()
                ? ElkGraphUtil.createSimpleEdge(
                        port(wire.to, entry, PortSide.EAST), port(wire.from, exit, PortSide.WEST))
                : ElkGraphUtil.createSimpleEdge(
                        port(wire.from, exit, PortSide.EAST), port(wire.to, entry, PortSide.WEST));
    }

    private ElkPort port(Cell cell, Point point, PortSide side) {
        return ports.computeIfAbsent(new Socket(cell.index, point, side), socket -> {
            ElkPort port = ElkGraphUtil.createPort(root.getChildren().get(cell.index));
            port.setLocation(point.along(), point.across() + cell.overhang());
            port.setProperty(LayeredOptions.PORT_SIDE, side);
            return port;
        });
    }

    double width() {
        return cells.down ? root.getHeight() : root.getWidth();
    }

    double height() {
        return cells.down ? root.getWidth() : root.getHeight();
    }
}
