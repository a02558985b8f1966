#include "linalg/staged.h"

#include "core/access.h"

namespace gust::linalg {

Staged::Staged(const Matrix& matrix)
    : rows(static_cast<int>(matrix.rows)),
      columns(static_cast<int>(matrix.columns)),
      stride(static_cast<int>(matrix.stride)),
      matrix_(matrix),
      length_(matrix.is_empty() ? 0 : (matrix.columns - 1) * matrix.stride + matrix.rows) {
  const Type type = matrix.array.type;
  if (matrix.device() == nullptr && type == Type::f64) {
    values = static_cast<double*>(matrix.array.host) + matrix.offset;
    return;
  }
  values = copy_.room_for(length_);
  const Array copy{Type::f64, length_, values};
  if (matrix.device() == nullptr) {
    convert(in_matrix({0, length_}), copy);
    return;
  }
  matrix.device()->read(*matrix.array.buffer, matrix.offset, length_, bytes_of(type),
                        [&](Span some, void* pinned) {
                          convert_here({type, size_of(some), pinned}, copy.part(some));
                        });
}

void Staged::write_back() const {
  if (values != copy_.data()) return;
  const Type type = matrix_.array.type;
  const Array copy{Type::f64, length_, values};
  if (matrix_.device() == nullptr) return convert(copy, in_matrix({0, length_}));
  matrix_.device()->write(*matrix_.array.buffer, matrix_.offset, length_, bytes_of(type),
                          [&](Span some, void* pinned) {
                            convert_here(copy.part(some), {type, size_of(some), pinned});
                          });
}

Matrix Staged::on_host() const {
  Matrix view(values, rows, columns);
  view.stride = stride;
  return view;
}

Array Staged::in_matrix(Span elements) const {
  return matrix_.array.part(shifted(elements, matrix_.offset));
}

}  // namespace gust::linalg
