#include "ludex/draw/board_svg.h"

#include "ludex/draw/lettering.h"

static void add_cuts(const Template *plan, Buffer *out) {
    buffer_printf(out,
                  "<g id=\"cut\" fill=\"none\" stroke-width=\"0.1\">\n<rect id=\"outline\" "
                  "stroke=\"#f00\" width=\"%.3f\" height=\"%.3f\"/>\n",
                  plan->size.x, plan->size.y);
    for (const Hole *hole = plan->holes; hole < plan->holes + plan->hole_count; hole++)
        buffer_printf(out,
                      "<circle class=\"%s\" stroke=\"#00f\" cx=\"%.4f\" cy=\"%.4f\" r=\"%.4f\"/>\n",
                      hole_names[hole->kind], hole->at.x, hole->at.y, plan->drill / 2);
    buffer_add_text(out, "</g>\n");
}

/* Lettering is outlines, since the cutter may lack the font. */
static void add_engraving(Canvas *canvas, const Template *plan, Buffer *out) {
    const double inset = plan->inset;
    buffer_add_text(out, "<g id=\"engrave\" fill=\"#000\">\n");
    for (int i = 0; i < 2; i++)
        buffer_printf(out, "<path d=\"M%.3f %.3fV%.3f\" stroke=\"#000\" stroke-width=\"0.3\"/>\n",
                      i ? plan->finish : plan->start, inset, plan->size.y - inset);
    for (const Hole *hole = plan->holes; hole < plan->holes + plan->hole_count; hole++)
        if (hole->kind == HOLE_START)
            buffer_printf(out,
                          "<path d=\"M%.3f %.3fH%.3f\" stroke=\"#000\" stroke-width=\"0.15\"/>\n",
                          hole->at.x, hole->at.y, plan->finish);
    for (const Caption *caption = plan->captions; caption < plan->captions + plan->caption_count;
         caption++) {
        if (caption->is_note) continue;
        buffer_printf(out, "<path aria-label=\"%s\" d=\"", caption->text);
        text_add_outline(canvas, caption->at, caption->height, caption->text, out);
        buffer_add_text(out, "\"/>\n");
    }
    buffer_add_text(out, "</g>\n");
}

static void add_notes(const Template *plan, Buffer *out) {
    buffer_add_text(out, "<g id=\"notes\" style=\"display:none\" fill=\"#0a0\" "
                         "font-family=\"sans-serif\" text-anchor=\"middle\">\n");
    for (const Caption *caption = plan->captions; caption < plan->captions + plan->caption_count;
         caption++)
        if (caption->is_note)
            buffer_printf(out, "<text x=\"%.3f\" y=\"%.3f\" font-size=\"%.3f\">%s</text>\n",
                          caption->at.x, caption->at.y + 0.35 * caption->height, caption->height,
                          caption->text);
    buffer_add_text(out, "</g>\n");
}

void board_svg(Canvas *canvas, const Template *plan, Buffer *out) {
    const Point size = plan->size;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.3fmm\" height=\"%.3fmm\" "
                  "viewBox=\"0 0 %.3f %.3f\">\n",
                  size.x, size.y, size.x, size.y);
    add_cuts(plan, out);
    add_engraving(canvas, plan, out);
    add_notes(plan, out);
    buffer_add_text(out, "</svg>\n");
}
