COMMON = ../../common
SOURCES = minimal.cpp vector_add.cpp $(COMMON)/src/error*.cpp $(COMMON)/src/build_log.cpp

vector_add: $(SOURCES) vector_add.hpp
	$(CXX) -std=c++20 -I$(COMMON)/include $(SOURCES) -lOpenCL -o $@
