#include "ludex/draw/net.h"

PlacedNet net_within(const Solid *solid, Point corner, Point box) {
    const Net net = net_of(solid);
    const double scale = fmin(box.x / net.size.x, box.y / net.size.y);
    const Point spare = {box.x - scale * net.size.x, box.y - scale * net.size.y};
    return (PlacedNet){solid, net, moved(corner, spare.x / 2, spare.y / 2), scale};
}

Point net_place(const PlacedNet *placed, Point in_net) {
    return moved(placed->corner, placed->scale * in_net.x, placed->scale * in_net.y);
}

void add_net_face(cairo_t *pen, const PlacedNet *placed, int face) {
    cairo_new_sub_path(pen);
    for (int corner = 0; corner < placed->solid->sides; corner++) {
        const Point at = net_place(placed, net_corner(placed->solid, &placed->net, face, corner));
        cairo_line_to(pen, at.x, at.y);
    }
    cairo_close_path(pen);
}

void draw_tabs(cairo_t *pen, const PlacedNet *placed) {
    const Solid *solid = placed->solid;
    for (int i = 0; i < solid->faces * solid->sides; i++) {
        Point tab[4];
        if (!net_tab(solid, &placed->net, i / solid->sides, i % solid->sides, tab)) continue;
        for (int corner = 0; corner < 4; corner++)
            cairo_line_to(pen, net_place(placed, tab[corner]).x, net_place(placed, tab[corner]).y);
        stroke_with(pen, GREY, 0.25);
    }
}
